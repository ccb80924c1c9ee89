#!/usr/bin/env bash
# Checks one golden hash on x86-64 and i686 (AVX2 and SSE2), on aarch64 under qemu, and on wasm under node.
#
# It needs Rust's i686-unknown-linux-gnu, aarch64-unknown-linux-gnu and wasm32-unknown-unknown targets, node,
# and Debian's gcc-i686-linux-gnu, libc6-dev-i386-cross, gcc-aarch64-linux-gnu, libc6-dev-arm64-cross and
# qemu-user. Name targets to check only those.
set -euo pipefail
cd "$(dirname "$0")/.."

export CARGO_TARGET_I686_UNKNOWN_LINUX_GNU_LINKER=i686-linux-gnu-gcc
export CARGO_TARGET_I686_UNKNOWN_LINUX_GNU_RUNNER="/usr/i686-linux-gnu/lib/ld-linux.so.2 --library-path /usr/i686-linux-gnu/lib"
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu"
export CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUNNER="node .ci/run_wasm.mjs"

for target in ${*:-x86_64-unknown-linux-gnu i686-unknown-linux-gnu aarch64-unknown-linux-gnu wasm32-unknown-unknown}; do
    cargo run --quiet --release --package kerf2d-scene --example golden --target "$target"
    echo "$target has the golden hash"
done
