#!/bin/sh
# A checklist: j, k and the arrows move, Space ticks, and Enter ends it.
stty -icanon -echo
at=1
picked=" docs"
echo "Which extras?"
while :; do
    row=0
    for item in docs tests lint; do
        row=$((row + 1))
        case $picked in *$item*) box=x ;; *) box=" " ;; esac
        if [ $row = $at ]; then pointer=">" current=$item; else pointer=" "; fi
        echo "$pointer [$box] $item"
    done
    case $(dd bs=8 count=1 2>/dev/null) in
    "") break ;;
    j | *B) at=$((at % 3 + 1)) ;;
    k | *A) at=$(((at + 1) % 3 + 1)) ;;
    " ")
        case $picked in
        *$current*) picked=$(echo "$picked" | sed "s/ $current//") ;;
        *) picked="$picked $current" ;;
        esac
        ;;
    esac
    printf '\033[3A'
done
echo "Picked$picked"
