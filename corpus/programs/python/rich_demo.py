"""Lends a book from an imaginary library."""

from rich.console import Console
from rich.prompt import Confirm, IntPrompt, Prompt
from rich.table import Table

BOOKS = {
    "1": ("Dune", "Frank Herbert", "3"),
    "2": ("Emma", "Jane Austen", "1"),
    "3": ("Beloved", "Toni Morrison", "5"),
    "4": ("Solaris", "Stanislaw Lem", "2"),
}


def main() -> None:
    console = Console()
    table = Table("No.", "Title", "Author", "Copies", title="Books on the shelf")
    for number, book in BOOKS.items():
        table.add_row(number, *book)
    console.print(table)
    title = BOOKS[Prompt.ask("Book number", choices=list(BOOKS))][0]
    borrower = Prompt.ask("Borrower")
    days = IntPrompt.ask("Loan length in days", default=14)
    remind = Confirm.ask("Send a reminder before it is due?")
    console.print(
        f"Lent: book={title} borrower={borrower} days={days} reminder={remind}",
        markup=False,
    )


if __name__ == "__main__":
    main()
