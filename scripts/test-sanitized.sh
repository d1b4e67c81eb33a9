#!/usr/bin/env bash
# Runs the tests on an addon built with AddressSanitizer and UBSan. Arguments go to vitest.
set -euo pipefail
exec "$(dirname "$0")/with-sanitizers.sh" node node_modules/vitest/vitest.mjs run "$@"
