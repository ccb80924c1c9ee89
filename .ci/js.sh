#!/usr/bin/env bash
# Builds, lints and tests the npm package, under Node and in a browser.
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/web_toolchain.sh
cd crates/kerf2d-js

npm ci
npm ci --prefix bench --ignore-scripts
cargo fmt --check --package kerf2d-js --package kerf2d-js-bindgen --package kerf2d-js-native

# The wasm file takes minutes on one core, so the other core has these meanwhile.
(
    # Clippy stands in for rustc, so that what the tools depend on is compiled only once.
    for tool in bindgen native; do
        RUSTC_WORKSPACE_WRAPPER=clippy-driver CLIPPY_ARGS=-Dwarnings cargo build --locked --package "kerf2d-js-$tool"
    done
    cargo clippy --locked --target wasm32-unknown-unknown -- -D warnings
) &
npm run build
wait $!

npm run lint
npm test
npm run test:browser
