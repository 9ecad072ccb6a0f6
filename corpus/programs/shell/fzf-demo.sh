#!/usr/bin/env bash
# Builds an imaginary playlist: a full-screen picker, then an inline one that takes several.
set -euo pipefail
unset FZF_DEFAULT_OPTS FZF_DEFAULT_OPTS_FILE

cancel() {
  echo "No playlist made."
  exit 130
}

genre=$(printf '%s\n' Ambient Blues Classical Folk "Hip hop" Jazz "Jazz fusion" Metal Reggae Techno |
  fzf --prompt "Genre> ") || cancel
echo "Building a $genre playlist"
devices=$(printf '%s\n' Kitchen "Living room" Bedroom Office Garage |
  fzf --height 12 --multi --prompt "Speakers> " --header "Tab marks a speaker") || cancel
echo "Playing: genre=$genre speakers=[$(sort <<<"$devices" | paste -sd,)]"
