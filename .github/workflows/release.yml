# Builds a binary for each platform when a version is tagged, and drafts a release with them.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, name: linux-x86_64, binary: touchline }
          - { os: windows-latest, name: windows-x86_64, binary: touchline.exe }
          - { os: macos-latest, name: macos-arm64, binary: touchline }
    runs-on: ${{ matrix.os }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libasound2-dev libudev-dev
      - run: rustup default stable && rustup update stable
      - run: cargo build --release --locked --all-features
      - run: target/release/touchline simulate --minutes 1
      - run: |
          mkdir touchline
          cp -r target/release/${{ matrix.binary }} README.md LICENSE docs touchline
          tar -czf touchline-${{ matrix.name }}.tar.gz touchline
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: touchline-*.tar.gz

  draft:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" touchline-*.tar.gz --draft --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
