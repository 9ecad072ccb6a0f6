"""Pretends to create an API token for a package registry."""

import sys

import click


@click.command()
def main() -> None:
    user = click.prompt("Registry username")
    for left in (1, 0):
        if click.prompt("Password", hide_input=True) == "tulip-42":
            break
        click.echo("Wrong password, 1 try left." if left else "Account locked for 15 minutes.")
    else:
        sys.exit(77)
    click.echo(f"Signed in as {user}")
    scope = click.prompt("Token scope", type=click.Choice(["read", "publish", "admin"]), default="read")
    days = click.prompt("Days until expiry", type=click.IntRange(1, 90), default=30)
    if scope == "admin":
        click.secho("Warning: admin tokens can delete packages.", fg="yellow")
        click.confirm("Continue anyway?", abort=True)
    click.echo(f"Token demo-{scope}-0007 created, valid for {days} days.")


main()
