#!/usr/bin/env bash
# Builds the browser's sandbox, lints it, and plays it in headless Chromium.
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/web_toolchain.sh

cd crates/kerf2d-sandbox/web
npm ci --no-audit --no-fund
npm run build
# The release profile shares its build scripts and macros with the build above.
cargo clippy --release --package kerf2d-sandbox --target wasm32-unknown-unknown --no-deps -- -D warnings
cargo fmt --manifest-path bindgen/Cargo.toml --check
npm run lint
npm test
