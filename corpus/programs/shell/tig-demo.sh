#!/usr/bin/env bash
# Browses a short history in tig.
set -euo pipefail

cd "$(mktemp -d)"
trap 'rm -rf "$PWD"' EXIT
export GIT_CONFIG_GLOBAL=/dev/null GIT_AUTHOR_DATE="2024-03-01T12:00Z"
git init -q -b main
for change in "Add the parser" "Fix the lexer" "Write the manual" "Drop the cache"; do
  echo "body of: $change" >"${change##* }.txt"
  git add .
  git -c user.name=Ada -c user.email=ada@example.com commit -qm "$change"
done
tig
