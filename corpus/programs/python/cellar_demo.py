"""Pretends to be a shell for a wine cellar's stock."""

import sys

from rich.console import Console
from rich.table import Table

console = Console(highlight=False)
stock = {"barolo": 6, "chablis": 12, "rioja": 1}
racks = {"barolo": "A2", "chablis": "B1", "rioja": "C4"}
console.print("Cellar open. Commands: list, take WINE COUNT, total, quit")
while True:
    try:
        words = input("cellar> ").split()
    except EOFError:
        console.print("\nDoor left unlocked!")
        sys.exit(2)
    match words:
        case []:
            continue
        case ["list"]:
            table = Table("Wine", "Rack", "Bottles")
            for name, bottles in stock.items():
                table.add_row(name, racks[name], str(bottles))
            console.print(table)
        case ["take", wine, count] if count.isdigit():
            if wine not in stock:
                console.print(f"[red]error:[/red] no wine called {wine}")
            elif int(count) > stock[wine]:
                console.print(f"[red]error:[/red] only {stock[wine]} of {wine} in stock")
            else:
                stock[wine] -= int(count)
                console.print(f"Took {count} {wine}, {stock[wine]} left")
        case ["total"]:
            console.print(f"{sum(stock.values())} bottles in {len(racks)} racks")
        case ["quit"]:
            console.print("Cellar locked. Cheers.")
            break
        case _:
            console.print(f"Unknown command: {words[0]}")
