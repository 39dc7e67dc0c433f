#!/usr/bin/env bash
# Makes the report of every published run, in a copy of its folder.
set -euo pipefail
cd "$(dirname "$0")/.."
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
cp -r results/published/. "$copy"
for manifest in "$copy"/*/*/run.json; do node bin/deckhand.js report "$(dirname "$manifest")" >/dev/null; done
echo 'check-results: every published run has a report.'
