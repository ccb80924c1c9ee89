# shellcheck shell=bash
# To be sourced. Puts a Rust with the wasm32-unknown-unknown target on PATH, and installs chromium if it is missing.
#
# Where rustup cannot give the target, conda-forge's Rust is installed in KERF2D_WASM_TOOLCHAIN.

has_wasm_target() {
    [[ -d $(rustc --print target-libdir --target wasm32-unknown-unknown) ]]
}

if ! has_wasm_target && ! { command -v rustup && RUSTUP_MAX_RETRIES=0 rustup target add wasm32-unknown-unknown; } &>/dev/null; then
    export KERF2D_WASM_TOOLCHAIN=${KERF2D_WASM_TOOLCHAIN:-${XDG_CACHE_HOME:-$HOME/.cache}/kerf2d/rust-1.94.0}
    if [[ ! -d $KERF2D_WASM_TOOLCHAIN/lib/rustlib/wasm32-unknown-unknown ]]; then
        micromamba create --quiet --yes --prefix "$KERF2D_WASM_TOOLCHAIN" --channel conda-forge \
            rust=1.94.0 rust-std-wasm32-unknown-unknown=1.94.0
    fi
    export PATH=$KERF2D_WASM_TOOLCHAIN/bin:$PATH
fi

if ! command -v chromium >/dev/null; then
    apt-get update --quiet
    DEBIAN_FRONTEND=noninteractive apt-get install --quiet --yes --no-install-recommends chromium fonts-dejavu-core
fi
