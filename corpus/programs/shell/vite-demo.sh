#!/usr/bin/env bash
# Scaffolds a project with create-vite, installs nothing, and lists its sources.
set -euo pipefail

cd "$(mktemp -d)"
trap 'rm -rf "$PWD"' EXIT
node "$CORPUS/node/node_modules/create-vite/index.js" site --interactive --no-immediate
echo "Sources:" site/src/*
