"""Registers an imaginary guest, in a Textual form."""

from textual.app import App, ComposeResult
from textual.containers import Horizontal
from textual.widgets import Button, Checkbox, Input, Label, OptionList


class Registration(App[str]):
    def compose(self) -> ComposeResult:
        yield Label("Name")
        yield Input(placeholder="Your full name", id="name")
        yield Label("Town")
        yield Input(id="town")
        yield Checkbox("Breakfast")
        yield OptionList("Single", "Double", "Suite")
        with Horizontal():
            yield Button("Save", variant="primary")
            yield Button("Save draft")
            yield Button("Cancel", variant="error")

    def on_button_pressed(self, event: Button.Pressed) -> None:
        name, town = (field.value for field in self.query(Input))
        breakfast, room = self.query_one(Checkbox).value, self.query_one(OptionList).highlighted
        self.exit(f"{event.button.label}: name={name} town={town} breakfast={breakfast} room={room}")


print(Registration().run())
