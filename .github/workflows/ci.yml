name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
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

  shaders:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - uses: actions/cache@v4
        with:
          path: target
          key: shaders-${{ hashFiles('Cargo.lock') }}
      - run: scripts/test-shaders
        env:
          SAND_BINGO_INSTALL: "yes"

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

  archives:
    if: github.event_name == 'push'
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Ubuntu on offer, so that the program starts on older systems' glibc too.
          - { name: linux, os: ubuntu-22.04, script: scripts/archive }
          - { name: windows, os: ubuntu-latest, script: scripts/archive-windows }
          - { name: macos, os: macos-latest, script: scripts/archive-macos }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: ${{ matrix.script }}
        env:
          SAND_BINGO_INSTALL: "yes"
      - uses: actions/upload-artifact@v4
        with:
          name: sand-bingo-${{ matrix.name }}
          path: dist/*
          if-no-files-found: error

  web:
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: scripts/web --build
        env:
          SAND_BINGO_SOURCE_URL: ${{ github.server_url }}/${{ github.repository }}
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist/web

  # To publish, set the repository's Pages source to GitHub Actions, and its variable PUBLISH_PAGES to true.
  pages:
    if: github.ref == 'refs/heads/main' && vars.PUBLISH_PAGES == 'true'
    needs: [linux, web]
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/deploy-pages@v4
        id: deployment

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [linux, archives]
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          pattern: sand-bingo-*
          merge-multiple: true
      - run: cd dist && sha256sum -- sand-bingo-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --generate-notes --verify-tag
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
