#!/usr/bin/env bash
# Edits a note in nano, and shows what was saved.
set -euo pipefail

cd "$(mktemp -d)"
trap 'rm -rf "$PWD"' EXIT
echo "milk" >note.txt
nano --ignorercfiles note.txt
echo "Note: $(cat note.txt)."
