name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile default && rustup default 1.95
      - uses: actions/cache@v4
        with:
          path: ~/.cache/sand-bingo
          key: linux-${{ hashFiles('Cargo.lock') }}
      - run: .ci/run
        env:
          SAND_BINGO_INSTALL: "yes"
      - run: CARGO_TARGET_DIR=~/.cache/sand-bingo/target scripts/archive
      - uses: actions/upload-artifact@v4
        with:
          name: sand-bingo-linux
          path: dist/*.tar.gz

  others:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile default && rustup default 1.95
      - run: cargo clippy --locked --all-targets -- -D warnings
      - if: runner.os == 'Windows'
        run: choco install stockfish --no-progress
      - if: runner.os == 'macOS'
        run: brew install stockfish
      # On WARP and on Metal. The tests that need Xvfb are built only on Linux.
      - run: cargo test --locked
