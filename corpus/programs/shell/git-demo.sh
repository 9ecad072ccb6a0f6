#!/usr/bin/env bash
# Runs `git add -p` on two changed files in a throwaway repository.
set -euo pipefail

repo=$(mktemp -d)
trap 'rm -rf "$repo"' EXIT
cd "$repo"
# shellcheck disable=SC2046 # one variable name a word
unset $(git rev-parse --local-env-vars)
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1

git init -q -b main
printf '%s\n' "host = localhost" "retries = 3" "debug = false" >config.ini
printf '%s\n' "Buy milk" "Call the plumber" >todo.txt
git add .
git -c user.name=Demo -c user.email=demo@example.com commit -q -m "Start"
printf '%s\n' "host = localhost" "retries = 5" "debug = false" >config.ini
echo "Water the plants" >>todo.txt

git add -p
echo "Result: staged=[$(git diff --cached --name-only | paste -sd,)] unstaged=[$(git diff --name-only | paste -sd,)]"
