#!/usr/bin/env bash
# Stops a short script in Python's debugger.
set -euo pipefail

cd "$(mktemp -d)"
trap 'rm -rf "$PWD"' EXIT
printf 'width = 4\nbreakpoint()\narea = width * 5\nprint("The area is", area)\n' >area.py
python3 area.py
