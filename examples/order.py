"""A program that is not Rust, for the README to test."""

PRICES = {"Small": 8, "Large": 12}

name = input("Your name: ")
for number, size in enumerate(PRICES, 1):
    print(f"{number}) {size}")
size = list(PRICES)[int(input("Which size? ")) - 1]
print(f"A {size.lower()} pizza for {name}: ${PRICES[size]}")
