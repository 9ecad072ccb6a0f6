"""Pretends to log a beehive inspection."""

import sys

import questionary


def check_frames(text: str) -> bool | str:
    if not text.isdigit():
        return "Frames must be a whole number"
    return int(text) <= 10 or "A box holds at most 10 frames"


def main() -> int:
    print("Apiary log: 4 hives, last visit 12 days ago")
    hive = questionary.select("Which hive did you open?", ["Clover", "Heather", "Linden", "Old Linden"]).unsafe_ask()
    frames = questionary.text("Frames of brood:", validate=check_frames).unsafe_ask()
    seen = questionary.checkbox(
        "What did you see?",
        [questionary.Choice("Eggs", checked=True), "Queen", "Swarm cells", "Mites"],
    ).unsafe_ask()
    if not questionary.confirm("Save this inspection?", default=True, auto_enter=False).unsafe_ask():
        print("Inspection discarded.")
        return 0
    print(f"Saved inspection #58 for {hive}")
    print(f"Brood frames: {frames}")
    print(f"Observed: {', '.join(seen) or 'nothing'}")
    if "Mites" in seen:
        print("Warning: treat for mites within 7 days")
    return 0


try:
    sys.exit(main())
except KeyboardInterrupt:
    print("Visit abandoned, nothing logged.")
    sys.exit(130)
