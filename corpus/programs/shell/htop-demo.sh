#!/usr/bin/env bash
# Shows three sleeping processes of its own in htop.
set -euo pipefail

sleepers=()
for seconds in 701 702 703; do
  sleep "$seconds" &
  sleepers+=($!)
done
trap 'kill "${sleepers[@]}"' EXIT
IFS=,
HTOPRC=/dev/null htop --readonly --sort-key PID --pid "${sleepers[*]}"
