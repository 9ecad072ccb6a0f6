"""Pretends to be a tool that logs billable hours and submits them."""

import click
from rich.console import Console
from rich.table import Table

RATES = {"acme": 90, "globex": 120, "initech": 75}


@click.command()
def main() -> None:
    rows: list[tuple[str, float]] = []
    click.echo("Timesheet for week 37")
    while True:
        client = click.prompt("Client", type=click.Choice(list(RATES)), default="acme")
        rows.append((client, click.prompt("Hours worked", type=click.FloatRange(0.5, 12), default=8.0)))
        if not click.confirm("Log another entry?", default=False):
            break
    table = Table("Client", "Hours", "Amount")
    for client, hours in rows:
        table.add_row(client, f"{hours:g}", f"${hours * RATES[client]:.0f}")
    Console().print(table)
    click.echo(f"Total: ${sum(hours * RATES[client] for client, hours in rows):.0f}")
    click.confirm("Submit to payroll?", abort=True)
    click.echo(f"Submitted {len(rows)} line(s) as TS-3701")


main()
