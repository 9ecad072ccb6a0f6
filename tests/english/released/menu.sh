#!/usr/bin/env bash
# A menu of $ITEMS, parted by commas. An item that starts with + or - has a box, and one with ! is disabled.
# shellcheck disable=SC2153 # ITEMS comes from the test
IFS=, read -ra items <<<"$ITEMS"
at=${AT:-0}
stty -icanon -echo
while :; do
    frame=$'\033[?25l\033[H\033[2J'"? ${ASKS:-Pick a size}:"
    for index in "${!items[@]}"; do
        item=${items[index]}
        case $item in
        +*) item="[x] ${item:1}" ;;
        -*) item="[ ] ${item:1}" ;;
        !*) item="${item:1} (disabled)" ;;
        esac
        if [ "$index" = "$at" ]; then frame+=$'\n'"> $item"; else frame+=$'\n'"  $item"; fi
    done
    echo "$frame"
    IFS= read -rn1 key || exit
    if [ "$key" = $'\033' ]; then read -rn2 key; fi
    case $key in
    '[B') if ((at + 1 < ${#items[@]})); then ((at += 1)); fi ;;
    '[A') if ((at > 0)); then at=$((at - 1)); fi ;;
    ' ') if [[ ${items[at]} == +* ]]; then items[at]=-${items[at]:1}; else items[at]=+${items[at]:1}; fi ;;
    '') break ;;
    esac
done
printf '\033[H\033[2Jgot %s of %s\n' "${items[at]}" "${items[*]}"
