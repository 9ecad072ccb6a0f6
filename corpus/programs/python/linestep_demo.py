"""Pretends to be a line debugger stopped in a small script."""

import sys

LINES = ["total = 0", "total += 15", "total *= 3", "print(total)"]
VALUES = [None, 0, 15, 45]


def main() -> int:
    at = 0
    print("Debugging cart.py. Type help for commands.")
    print(f"-> line 1: {LINES[0]}")
    while True:
        try:
            command, _, name = input("(dbg) ").strip().partition(" ")
        except EOFError:
            print("\nDetached.")
            return 0
        if command == "help":
            print("Commands: next, print, continue, quit")
        elif command == "next" and at < 3:
            at += 1
            print(f"-> line {at + 1}: {LINES[at]}")
        elif command in ("next", "continue"):
            print("Script output: 45\nScript finished.")
            return 0
        elif command == "print":
            print(f"total is {VALUES[at]}" if name == "total" and at else f"NameError: {name} is not defined")
        elif command == "quit":
            if input("The script is still running. Kill it? [y/N] ").lower().startswith("y"):
                print("Killed.")
                return 9
        elif command:
            print(f"Unknown command: {command}")


sys.exit(main())
