"""Pretends to be an observatory scheduler that queues a night's exposures."""

import sys

from InquirerPy.base.control import Choice
from InquirerPy.prompts.checkbox import CheckboxPrompt
from InquirerPy.prompts.confirm import ConfirmPrompt
from InquirerPy.prompts.input import InputPrompt
from InquirerPy.prompts.list import ListPrompt

target = ListPrompt(
    "Target:", ["Andromeda", "Crab Nebula", "Orion Nebula", "Pleiades", "Saturn"], default="Crab Nebula"
).execute()
filters = CheckboxPrompt(
    "Filters:",
    [Choice("Luminance", enabled=True), Choice("Red"), Choice("Green"), Choice("Blue"), Choice("Infrared")],
    validate=lambda chosen: len(chosen) > 0,
    invalid_message="At least one filter is needed",
).execute()
seconds = InputPrompt(
    "Exposure in seconds:", default="300", validate=str.isdigit, invalid_message="Whole seconds only"
).execute()
if target == "Saturn":
    print("Cannot schedule: Saturn is below the horizon")
    sys.exit(4)
guided = ConfirmPrompt("Use autoguiding?", default=False).execute()
for name in filters:
    print(f"queued {name} frame, {seconds}s")
print(f"Guiding: {'on' if guided else 'off'}")
print(f"Dome time for {target}: {int(seconds) * len(filters)} seconds")
