#!/usr/bin/env bash
# Tests the package as a user gets it: from `npm pack`, installed outside the checkout.
set -euo pipefail
cd "$(dirname "$0")/.."
project=$(mktemp -d)
trap 'rm -rf "$project"' EXIT

archive=$project/$(npm pack --silent --pack-destination "$project")
size=$(wc -c <"$archive")
echo "The package has $size bytes."
[ "$size" -lt 1380000 ] || { echo "It has grown past 1,380 kB." >&2; exit 1; }

tsc=$PWD/node_modules/.bin/tsc
types=$PWD/node_modules/@types
cp tests/*.ts "$project"
cd "$project"
echo '{ "type": "module" }' >package.json
npm install --silent --no-audit "$archive"
# Compiling the tests checks the published types too.
"$tsc" --strict --module nodenext --typeRoots "$types" --types node ./*.ts
node --test ./*.test.js
