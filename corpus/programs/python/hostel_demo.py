"""Pretends to check a guest in to a hostel."""

from InquirerPy.prompts.checkbox import CheckboxPrompt
from InquirerPy.prompts.input import InputPrompt
from InquirerPy.prompts.list import ListPrompt

RATES = {"Mixed dorm": 18, "Quiet dorm": 22, "Private room": 55}

print("Harbour Hostel reception (9 beds free)")
guest = InputPrompt(
    message="Guest name:",
    validate=lambda text: bool(text.strip()),
    invalid_message="A name is required",
).execute()
room = ListPrompt(message="Room type:", choices=list(RATES)).execute()
extras = CheckboxPrompt(message="Extras:", choices=["Towel", "Locker", "Breakfast"]).execute()
nights = InputPrompt(
    message="How many nights?",
    validate=lambda text: text.isdigit() and 1 <= int(text) <= 14,
    invalid_message="Stays run from 1 to 14 nights",
).execute()
print(f"{guest} is checked in to the {room.lower()}.")
print(f"Extras booked: {len(extras)}")
print(f"Balance due: ${RATES[room] * int(nights) + 3 * len(extras)}")
