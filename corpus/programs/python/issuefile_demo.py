"""Pretends to file a bug report in an issue tracker."""

import sys

import questionary


def check_title(text: str) -> bool | str:
    return len(text.strip()) >= 10 or "Title needs at least 10 characters"


def main() -> int:
    print("Reporting to acme/widgets (37 open issues)")
    title = questionary.text("Issue title:", validate=check_title).unsafe_ask()
    severity = questionary.select("Severity:", ["blocker", "major", "minor", "cosmetic"], default="minor").unsafe_ask()
    platforms = questionary.checkbox(
        "Affected platforms:", [questionary.Choice("Linux", checked=True), "macOS", "Windows", "FreeBSD"]
    ).unsafe_ask()
    if not questionary.confirm("Submit this report?", default=True, auto_enter=False).unsafe_ask():
        print("Draft discarded.")
        return 2
    print(f"Created issue #482: {title}")
    print(f"  severity: {severity}")
    print(f"  platforms: {', '.join(platforms) or 'none'}")
    print(f"  assignee: {'on-call' if severity == 'blocker' else 'nobody'}")
    return 0


try:
    sys.exit(main())
except KeyboardInterrupt:
    print("Report abandoned.")
    sys.exit(130)
