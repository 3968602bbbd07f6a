#!/bin/sh
# Builds ./rusty, a static Linux binary, which needs nothing from the container that runs it.
set -e
cd "$(dirname "$0")"
target=$(uname -m)-unknown-linux-gnu
RUSTFLAGS="-C target-feature=+crt-static" cargo build --release --locked --target "$target"
cp "${CARGO_TARGET_DIR:-target}/$target/release/rusty" .
