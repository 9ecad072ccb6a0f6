#!/usr/bin/env bash
# Runs an imaginary coffee machine, with bash's own `select` and `read -p`.
set -euo pipefail

echo "Office coffee machine"
PS3="Your drink: "
select drink in Espresso "Double espresso" Cappuccino Latte "Hot chocolate" Quit; do
  case $drink in
    "") echo "No such drink: $REPLY" ;;
    Quit)
      echo "Goodbye."
      exit 0
      ;;
    *) break ;;
  esac
done
read -r -p "Sugars [0]: " sugars
read -r -p "Name on the cup: " name
read -r -n 1 -p "Take away? (y/n) " away
echo
echo "Brewing: drink=$drink sugars=${sugars:-0} name=$name takeaway=$away"
