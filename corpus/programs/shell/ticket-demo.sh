#!/usr/bin/env bash
# Pretends to be a railway ticket machine.
towns=(Bath York "New Malden" Leeds)
fares=(18 42 7 39)
echo "Departures from Kingsmead"
PS3="Destination number: "
town=
select town in "${towns[@]}" "Walk away"; do
  [[ -n $town ]] && break
  echo "No platform for '$REPLY'"
done
if [[ -z $town || $town == "Walk away" ]]; then
  echo "No ticket issued"
  exit 5
fi
fare=${fares[REPLY - 1]}
while read -r -p "How many travellers? [1] " people; do
  people=${people:-1}
  [[ $people =~ ^[1-6]$ ]] && break
  echo "Groups of 1 to 6 only"
done
read -r -p "Return journey? (yes/no) " back
kind=single
if [[ $back == [Yy]* ]]; then
  kind="return"
  fare=$((fare * 2))
fi
for ((i = 1; i <= people; i++)); do
  echo "Ticket $i: $kind to $town, seat $((20 + i))"
done
echo "Amount due: $((fare * people)) GBP"
