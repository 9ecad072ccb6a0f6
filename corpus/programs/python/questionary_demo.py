"""Files an imaginary bug report."""

import questionary
from questionary import Choice


def check_title(title: str) -> bool | str:
    return len(title) >= 5 or "The title needs at least 5 characters"


def main() -> None:
    print("Bugjar: report a problem")
    title = questionary.text("Short title:", validate=check_title).unsafe_ask()
    severity = questionary.select(
        "How severe is it?",
        choices=[Choice("Blocker", disabled="admins only"), "High", "Medium", "Low"],
    ).unsafe_ask()
    platforms = questionary.checkbox(
        "Affected platforms",
        choices=[Choice("Linux", checked=True), "macOS", "Windows", "Android", "iOS"],
    ).unsafe_ask()
    assignee = questionary.text("Assignee:", default="triage").unsafe_ask()
    notify = questionary.confirm("Email you about updates?").unsafe_ask()
    print(
        f"Filed: title={title} severity={severity} platforms=[{','.join(platforms)}]"
        f" assignee={assignee} notify={notify}"
    )


if __name__ == "__main__":
    main()
