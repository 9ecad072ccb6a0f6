"""Pretends to be a meal planner that scales a recipe and prints a shopping list."""

import sys

import questionary

DISHES = {"Lentil soup": 80, "Mushroom risotto": 90, "Pad thai": 70, "Shakshuka": 120}


def check(text: str) -> bool | str:
    if not text.isdigit():
        return "Use digits only"
    return 1 <= int(text) <= 12 or "The pot holds 1 to 12 servings"


def main() -> None:
    dish = questionary.select("What are we cooking?", choices=list(DISHES)).unsafe_ask()
    servings = int(questionary.text("Servings:", default="4", validate=check).unsafe_ask())
    sides = questionary.checkbox(
        "Side dishes",
        choices=["Flatbread", questionary.Choice("Green salad", checked=True), "Pickles", "Rice", "Rice crackers"],
    ).unsafe_ask()
    if not questionary.confirm("Print the shopping list?", default=True).unsafe_ask():
        print("No list printed.")
        return
    print(f"Shopping list for {dish}, serves {servings}")
    print(f"- Base mix, {DISHES[dish] * servings} g")
    for side in sides:
        print(f"- {side}")
    print(f"{len(sides) + 1} thing(s) to buy")


try:
    main()
except KeyboardInterrupt:
    print("Kitchen closed.")
    sys.exit(130)
