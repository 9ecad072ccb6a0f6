#!/usr/bin/env bash
# Configures an imaginary router.
set -euo pipefail

# whiptail draws on stdout and answers on stderr.
ask() { whiptail --title "Router setup" "$@" 3>&1 1>&2 2>&3; }
cancel() {
  echo "Setup cancelled, settings unchanged."
  exit 1
}

mode=$(ask --menu "Operating mode" 14 60 4 \
  Router "Share one connection" \
  Bridge "Join two networks" \
  Repeater "Extend the wireless range" \
  Mesh "Work with other nodes") || cancel
network=$(ask --inputbox "Network name" 9 60 HomeNet) || cancel
services=$(ask --separate-output --checklist "Services to enable" 14 60 4 \
  DHCP "Hand out addresses" ON \
  DNS "Cache name lookups" ON \
  SSH "Remote shell" OFF \
  VPN "Tunnel from outside" OFF) || cancel
reboot=no
if ask --yesno "Reboot the router now?" 8 60; then reboot=yes; fi
echo "Applied: mode=$mode network=$network services=[${services//$'\n'/,}] reboot=$reboot"
