"""Pretends to file an expense claim."""

import sys

import click

LIMITS = {"travel": 400, "meals": 60, "books": 120}


@click.command()
def main() -> None:
    click.echo("Bursar 3.2 - expense claims")
    for left in (1, 0):
        if click.prompt("Staff PIN", hide_input=True) == "7391":
            break
        if left:
            click.echo("Wrong PIN, 1 attempt left.")
    else:
        click.echo("Account locked. Call the finance desk.")
        sys.exit(4)
    click.echo("Signed in as Noor Haddad")
    kind = click.prompt("Category", type=click.Choice(list(LIMITS)), default="travel")
    amount = click.prompt("Amount in EUR", type=click.FloatRange(min=1))
    paid = min(amount, LIMITS[kind])
    if paid < amount:
        click.echo(f"Over the {kind} limit: only {paid:.2f} of {amount:.2f} is refundable.")
    click.confirm(f"Submit a claim for {paid:.2f} EUR?", abort=True)
    click.echo(f"Claim EX-2041 submitted ({kind}, {paid:.2f} EUR)")


main()
