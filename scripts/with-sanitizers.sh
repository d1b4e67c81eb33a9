#!/usr/bin/env bash
# Builds the addon with AddressSanitizer and UBSan (GCC on Linux), and runs a command that will load it:
#   scripts/with-sanitizers.sh node fuzz/model.mjs 600
set -euo pipefail
cd "$(dirname "$0")/.."

npx cmake-js compile --out build-cmake --prefer-gnu --log-level error --CDSANITIZE=ON >&2
# cmake-js leaves an existing build's options as they were.
if ! grep -q '^SANITIZE:BOOL=ON' build-cmake/CMakeCache.txt; then
  npx cmake-js rebuild --out build-cmake --prefer-gnu --log-level error --CDSANITIZE=ON >&2
fi

export LONGHAND_ADDON="$PWD/build-cmake/Release/longhand.node"
# Node frees little at exit, so leak reports would be about it and not about the addon.
export ASAN_OPTIONS="detect_leaks=0:abort_on_error=1:${ASAN_OPTIONS:-}"
export UBSAN_OPTIONS="print_stacktrace=1:${UBSAN_OPTIONS:-}"
# Node is not instrumented, so the runtime must load first, and the C++ library with it to intercept throws.
LD_PRELOAD="$(g++ -print-file-name=libasan.so) $(g++ -print-file-name=libstdc++.so)" exec "$@"
