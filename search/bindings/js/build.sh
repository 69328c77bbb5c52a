#!/usr/bin/env bash
# Builds the package into dist/. It needs Rust with the wasm32-unknown-unknown target.
set -euo pipefail
cd "$(dirname "$0")"
out=$(cd ../../.. && pwd)/target

# The versions of the shared dependencies are the workspace's.
cp ../../../Cargo.lock .
cargo update --quiet encoding_rs
cargo build --release --target wasm32-unknown-unknown --target-dir "$out/wasm"

rm -rf dist
cargo run --package slidewise-bindgen --target-dir "$out/wasm" -- \
  "$out/wasm/wasm32-unknown-unknown/release/slidewise_js.wasm" dist/wasm
wasm=dist/wasm/slidewise_bg.wasm
# Copies of one generic function compress best when they stay separate and lie side by side.
npx wasm-opt -Oz --one-caller-inline-max-function-size 100 --reorder-functions \
  --strip-debug --strip-producers $wasm -o $wasm
node rank-functions.js $wasm
npx wasm-opt --reorder-functions-by-name --strip-debug $wasm -o $wasm
npx tsc
cp ../../../LICENSE-* dist/
