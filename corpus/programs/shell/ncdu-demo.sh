#!/usr/bin/env bash
# Browses a small tree in ncdu.
set -euo pipefail

cd "$(mktemp -d)"
trap 'rm -rf "$PWD"' EXIT
size=400
for folder in videos photos music letters; do
  mkdir "$folder"
  head -c "${size}K" /dev/urandom >"$folder/first-of-$folder"
  size=$((size / 2))
done
ncdu
