"""Restores an imaginary database."""

from InquirerPy.base.control import Choice
from InquirerPy.prompts.checkbox import CheckboxPrompt
from InquirerPy.prompts.confirm import ConfirmPrompt
from InquirerPy.prompts.fuzzy import FuzzyPrompt
from InquirerPy.prompts.list import ListPrompt
from InquirerPy.prompts.secret import SecretPrompt

DATABASES = ["accounts", "analytics", "billing", "inventory", "orders", "sessions"]


def main() -> None:
    print("Database restore tool")
    target = ListPrompt(
        "Target environment:", ["development", "staging", "production"]
    ).execute()
    database = FuzzyPrompt("Database to restore:", DATABASES).execute()
    parts = CheckboxPrompt(
        "Parts to include:",
        [
            Choice("schema", enabled=True),
            Choice("rows", enabled=True),
            "indexes",
            "roles",
        ],
    ).execute()
    token = SecretPrompt("Access token:").execute()
    if not ConfirmPrompt(f"Overwrite {database} on {target}?").execute():
        print("Restore aborted, no data was changed.")
        raise SystemExit(2)
    print(
        f"Restored: target={target} database={database} parts=[{','.join(parts)}]"
        f" token={len(token)} chars"
    )


if __name__ == "__main__":
    main()
