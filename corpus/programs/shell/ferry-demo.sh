#!/usr/bin/env bash
# Pretends to sell ferry tickets.
echo "Island Ferries ticket desk"
PS3="Sailing number: "
select port in "Arran 09:45" "Bute 11:10" "Mull 14:30" "Leave"; do
  case $port in
    "") echo "There is no sailing $REPLY." ;;
    Leave) echo "No tickets sold."; exit 0 ;;
    Mull*) echo "The Mull sailing is sold out." >&2; exit 5 ;;
    *) break ;;
  esac
done
while true; do
  read -r -p "Passengers [1]: " count || exit 1
  count=${count:-1}
  [[ $count =~ ^[1-8]$ ]] && break
  echo "We can book 1 to 8 passengers."
done
read -r -p "Bringing a car? (y/N) " car
fare=$((count * 9))
vehicle=none
if [[ $car == [yY]* ]]; then
  fare=$((fare + 25))
  vehicle=car
fi
echo "Booked: $port"
echo "Passengers: $count"
echo "Vehicle: $vehicle"
echo "Total fare: $fare GBP"
