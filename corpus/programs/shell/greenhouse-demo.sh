#!/usr/bin/env bash
# Pretends to schedule watering in a greenhouse.

stop() {
  echo "Schedule unchanged."
  exit 1
}

ask() {
  whiptail --title "Greenhouse" "$@" 3>&1 1>&2 2>&3
}

bed=$(ask --menu "Choose a bed to water" 13 50 3 \
  North "tomatoes" South "peppers" Loft "seedlings") || stop
minutes=$(ask --inputbox "Minutes of watering for $bed" 9 50) || stop
if [[ ! $minutes =~ ^[1-9][0-9]*$ ]]; then
  echo "Not a number of minutes: $minutes" >&2
  exit 2
fi
feed="without"
if ask --yesno "Add liquid fertiliser?" 8 50; then
  feed="with"
fi
echo "$bed bed: $minutes minutes daily, $feed fertiliser"
echo "Water use: $((minutes * 4)) litres a day"
