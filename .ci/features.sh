#!/usr/bin/env bash
# Checks that each library crate builds without a warning with each combination of its features.
# One package and no tests at a time, so that neither the workspace nor a dev-dependency turns a feature on.
set -euo pipefail
cd "$(dirname "$0")/.."

for crate in kerf2d kerf2d-render kerf2d-scene; do
    combinations=("")
    for feature in $(sed -n '/^\[features\]/,/^$/s/^\([a-z0-9_-]*\) = .*/\1/p' "crates/$crate/Cargo.toml"); do
        combinations+=("${combinations[@]/%/ $feature}")
    done
    for features in "${combinations[@]}"; do
        echo "$crate [${features# }]"
        if ! messages=$(cargo check --quiet --lib --package "$crate" --no-default-features --features "$features" 2>&1) ||
            [[ $messages == *warning* ]]; then
            echo "$messages" >&2
            exit 1
        fi
    done
done
