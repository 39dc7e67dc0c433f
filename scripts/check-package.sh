#!/usr/bin/env bash
# Installs the packed tarball in an empty folder, and uses it there as a user would.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

fail() {
  echo "check-package: $1" >&2
  exit 1
}

cd "$checkout"
if grep -m 3 '"resolved"' package-lock.json; then fail 'the lock file names a registry.'; fi
npm pack --loglevel warn --pack-destination "$folder"

cd "$folder"
tar -tzf deckhand-*.tgz | sed 's|^package/||' >packed.txt
if grep -E '(^|[/.-])(tests?|fixtures?|__pycache__)[/.-]|\.jsonl$' packed.txt; then
  fail 'the tarball holds tests or fixtures.'
fi
for name in $(sed -n 's|^dist/\(.*\)\.js$|\1|p' packed.txt); do
  [ -f "$checkout/$name.ts" ] || fail "dist/$name.js has no source."
done

echo '{ "private": true, "type": "module" }' >package.json
npm install --no-audit --no-fund --prefer-offline --ignore-scripts ./deckhand-*.tgz
cp node_modules/deckhand/agents/examples/patient.ts bot.ts
cp "$checkout"/scripts/check-package.*.ts .

node_modules/.bin/deckhand tournament --game rising-seas --agents bot=./bot.ts:lead=2 greedy --games 20 --out by-flags
echo '{game: rising-seas, agents: ["bot=./bot.ts:lead=2", greedy], games: 20, out: by-file}' >trial.yaml
node_modules/.bin/deckhand run trial.yaml >/dev/null

# Without skipLibCheck or @types/node: the package's types must stand alone.
"$checkout/node_modules/.bin/tsc" --strict --module nodenext --target es2023 --outDir built ./*.ts
node built/check-package.library.js

node_modules/.bin/deckhand train --game outer-spade --from shipped --updates 1 --rulers policy --set evaluationGames=2 --out trained

cmp by-flags/games.csv by-file/games.csv
cmp by-flags/games.csv by-library/games.csv
echo 'check-package: the installed package works.'
