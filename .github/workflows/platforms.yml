# Builds and tests on the real systems. This workflow has never run; it has only been checked with actionlint.
name: platforms

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  source:
    name: Build with the system's compiler (${{ matrix.os }})
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2022]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      # The tests compare files byte for byte.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm ci --foreground-scripts
      - name: Check that the install compiled the addon
        run: test -f build/Release/longhand.node
      # The other suites lean on Linux's signals, limits and programs.
      - run: npx vitest run test/{candidates,channel,decode,embeddings,lm,model,rank,text}

  release:
    name: Cross-build the tarball
    runs-on: ubuntu-24.04
    # The wasm toolchain's packages are Debian's, and as root the release installs them.
    container: node:22-bookworm
    timeout-minutes: 90
    env:
      LONGHAND_CACHE: /tmp/longhand-release
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - uses: actions/cache@v4
        with:
          path: /tmp/longhand-release
          key: release-${{ hashFiles('native/**', 'binding.gyp', 'scripts/release/**') }}
          restore-keys: release-
      - run: npm ci --ignore-scripts
      - run: npm run release
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: release/*.tgz
          if-no-files-found: error

  tarball:
    name: Use the tarball (${{ matrix.os }}, Node ${{ matrix.node }})
    needs: release
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2022]
        node: [20, 24]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
      - uses: actions/download-artifact@v4
        with:
          name: release
          path: release
      - run: npm run test:release -- release/*.tgz --here

  alpine:
    name: Use the tarball (Alpine)
    needs: release
    runs-on: ubuntu-24.04
    container: node:22-alpine
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: release
          path: release
      - run: npm run test:release -- release/*.tgz --here
        shell: sh
