"""Pretends to rerun the failed jobs of a CI pipeline."""

import sys

from rich.console import Console
from rich.prompt import Confirm, IntPrompt, Prompt
from rich.table import Table

JOBS = {"lint": ("passed", 12), "unit": ("failed", 94), "e2e": ("failed", 310), "docs": ("skipped", 0)}
console = Console()
table = Table("Job", "Status", "Seconds", title="Pipeline 7731")
for name, (status, seconds) in JOBS.items():
    table.add_row(name, status, str(seconds))
console.print(table)
job = Prompt.ask("Job to rerun", choices=["unit", "e2e"], default="unit")
while not 1 <= (attempts := IntPrompt.ask("Maximum attempts", default=3)) <= 5:
    console.print("[red]Attempts must be between 1 and 5")
clean = Confirm.ask("Clear the cache first?", default=False)
if clean:
    console.print("Cache cleared (218 MB freed)")
for attempt in range(1, attempts + 1):
    if job == "unit" and (clean or attempt == 2):
        console.print(f"Attempt {attempt}: [green]passed")
        console.print(f"{job} is green again")
        sys.exit(0)
    console.print(f"Attempt {attempt}: [red]failed")
console.print(f"Giving up on {job}")
sys.exit(1)
