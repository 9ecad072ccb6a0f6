"""Pretends to be a safe-deposit console with a passphrase and a small command loop."""

import getpass
import sys

holder = input("Box holder [guest]: ").strip() or "guest"
for left in (2, 1, 0):
    if getpass.getpass("Passphrase: ") == "blue heron":
        break
    print(f"Wrong passphrase, {left} left", file=sys.stderr)
else:
    print("Box sealed for one hour.")
    sys.exit(77)

print(f"Box opened for {holder}. Commands: list, put THING, take THING, lock")
things = ["passport", "deed", "watch"]
while True:
    try:
        verb, _, thing = input("box> ").strip().partition(" ")
    except EOFError:
        print("\nWarning: box left unlocked")
        sys.exit(3)
    if verb == "list":
        for number, name in enumerate(sorted(things), 1):
            print(f"{number}. {name}")
    elif verb == "put" and thing:
        things.append(thing)
        print(f"Stored {thing} ({len(things)} inside)")
    elif verb == "take" and thing in things:
        things.remove(thing)
        print(f"Handed over {thing} ({len(things)} inside)")
    elif verb == "take":
        print(f"Error: no {thing} in this box")
    elif verb == "lock":
        print("Locked. Good day.")
        break
    else:
        print(f"Unknown command: {verb}")
