"""Adds a user to an imaginary wiki."""

import click


@click.command()
def main() -> None:
    click.echo("Add a wiki user")
    username = click.prompt("Username")
    role = click.prompt(
        "Role", type=click.Choice(["reader", "editor", "admin"]), default="reader"
    )
    quota = click.prompt("Upload quota in MB", type=click.IntRange(1, 500), default=50)
    password = click.prompt("Password", hide_input=True, confirmation_prompt=True)
    click.confirm(f"Create user {username}?", abort=True)
    click.echo(
        f"User added: name={username} role={role} quota={quota}"
        f" password={len(password)} chars"
    )


if __name__ == "__main__":
    main()
