#!/usr/bin/env bash
# Pretends to be a zookeeper's feeding log with full-screen dialogs.
ask() {
  whiptail --title "Feeding log" "$@" 3>&1 1>&2 2>&3
}
give_up() {
  echo "Round not recorded"
  exit 1
}
keeper=$(ask --inputbox "Keeper on duty" 9 50 "Morgan") || give_up
area=$(ask --menu "Which enclosure?" 13 50 4 \
  Aviary "12 birds" Reptiles "7 snakes" Savanna "3 giraffes" Wetland "5 otters") || give_up
jobs=$(ask --separate-output --checklist "Jobs done" 13 50 4 \
  Food "topped up" ON Water "changed" OFF Bedding "replaced" OFF Locks "inspected" OFF) || give_up
if ask --defaultno --yesno "Call the vet to $area?" 9 50; then
  vet="paged"
else
  vet="not needed"
fi
echo "Keeper: $keeper"
echo "Enclosure: $area"
for job in $jobs; do
  echo "done: $job"
done
echo "Vet: $vet"
