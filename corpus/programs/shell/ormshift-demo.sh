#!/usr/bin/env bash
# Pretends to apply and roll back database migrations.
names=(001_users 002_orders 003_invoices 004_audit_log)
applied=2
echo "Database: shop_dev"
PS3="Action: "
select action in "Show status" "Apply pending" "Roll back" "Quit"; do
  case $action in
    "Show status")
      for i in "${!names[@]}"; do
        if ((i < applied)); then state=applied; else state=pending; fi
        printf '%-15s %s\n' "${names[i]}" "$state"
      done ;;
    "Apply pending")
      if ((applied == 4)); then echo "Nothing to apply."; continue; fi
      echo "Applied $((4 - applied)) migrations."
      applied=4 ;;
    "Roll back")
      if ((applied == 0)); then echo "Nothing to roll back."; continue; fi
      read -rp "Type the database name to confirm: " name
      if [[ $name != shop_dev ]]; then
        echo "Name does not match, refusing to roll back." >&2
        exit 4
      fi
      applied=$((applied - 1))
      echo "Rolled back ${names[applied]}." ;;
    Quit)
      echo "Schema is at version $applied."
      exit 0 ;;
    *) echo "No such action: $REPLY" ;;
  esac
done
