#!/usr/bin/env bash
# Tests the SIMD kernels on this x86-64 CPU, on an emulated one without AVX, and on an emulated Arm with NEON.
# Needs Debian's qemu-user and g++-aarch64-linux-gnu. CXX and ARM_CXX name other compilers.
set -euo pipefail
cd "$(dirname "$0")/.."
out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT

build() {
  $1 -std=c++17 -O2 -Wall -Wextra -Werror -pthread -static -Inative -o "$out/$2" \
    test/native/kernels-test.cc native/simd/*.cc native/embeddings/*.cc
}

build "${CXX:-g++}" x86
echo "== this CPU"
"$out/x86"
echo "== x86-64 without AVX (emulated)"
qemu-x86_64 -cpu qemu64 "$out/x86" baseline

build "${ARM_CXX:-aarch64-linux-gnu-g++}" arm
echo "== 64-bit Arm (emulated)"
qemu-aarch64 "$out/arm" neon
