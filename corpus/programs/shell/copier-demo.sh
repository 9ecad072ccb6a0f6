#!/usr/bin/env bash
# Fills in a small template with copier.
set -euo pipefail

cd "$(mktemp -d)"
trap 'rm -rf "$PWD"' EXIT
mkdir template
cat >template/copier.yml <<'YAML'
project: {type: str, help: 'What is the project called?'}
docs: {type: bool, help: 'Add a documentation site?', default: false}
license: {type: str, help: 'Which license?', choices: [MIT, Apache-2.0, GPL-3.0]}
YAML
echo 'Made: project={{project}} docs={{docs}} license={{license}}' >template/summary.jinja
"$CORPUS/venv/bin/copier" copy template out
cat out/summary
