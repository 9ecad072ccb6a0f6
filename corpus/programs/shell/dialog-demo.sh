#!/usr/bin/env bash
# Sets up an imaginary printer.
set -euo pipefail

ask() { dialog --stdout --title "Printer setup" "$@"; }
cancel() {
  clear
  echo "Setup cancelled."
  exit 1
}

port=$(ask --menu "Connection" 12 60 4 \
  USB "A cable to this computer" \
  Network "Found by its address" \
  Serial "For old plotters" \
  Bluetooth "No cable at all" \
  Parallel "For older ones still" \
  File "Print to disk") || cancel
paper=$(ask --radiolist "Paper size" 12 60 4 \
  A4 "Most of the world" on \
  Letter "North America" off \
  Legal "Long contracts" off) || cancel
extras=$(ask --checklist "Extras" 12 60 4 \
  Duplex "Both sides" on \
  Staple "Top left corner" off \
  Punch "Two holes" off) || cancel
quality=$(ask --menu "Quality" 12 60 4 1 Draft 2 Normal 3 "Best photo") || cancel
page=no
if ask --yesno "Print a test page?" 7 50; then page=yes; fi
clear
echo "Saved: port=$port paper=$paper extras=[$extras] quality=$quality page=$page"
