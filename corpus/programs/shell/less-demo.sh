#!/usr/bin/env bash
# Pages through a manual of five chapters, each 30 lines long.
set -euo pipefail
unset LESS LESSOPEN LESSCLOSE
export LESSHISTFILE=-

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

chapter() {
  printf 'Chapter %s: %s\n%s\n' "$1" "$2" "$3"
  for note in {1..27}; do echo "  Note $1.$note"; done
  echo
}

{
  echo "Breadmaster 3000 manual"
  chapter 1 Unpacking "Keep the box for returns."
  chapter 2 Baking "A white loaf takes 3 hours."
  chapter 3 Cleaning "Never put the pan in a dishwasher."
  chapter 4 Troubleshooting "Error E42 means that the lid is open."
  chapter 5 Warranty "The warranty lasts 2 years."
  echo "Thank you for reading."
} >manual.txt

less manual.txt
echo "Manual closed."
