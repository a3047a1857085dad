# Makes each download when a version is tagged, drafts a release with them, and publishes the web
# build. Pages must be set to deploy from Actions, with tags allowed in its environment.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  TOUCHLINE_RELEASES: ${{ github.server_url }}/${{ github.repository }}/releases/latest

jobs:
  web:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup default stable && rustup update stable
      - run: TOUCHLINE_BUILDS="$PWD/target" .ci/download web
      - uses: actions/upload-artifact@v4
        with:
          name: web
          path: target/downloads/touchline-web
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/downloads/touchline-web

  desktop:
    needs: web
    strategy:
      fail-fast: false
      matrix:
        include:
          # Debian 12's C library is old enough for the download to run on other systems.
          - { platform: linux, os: ubuntu-latest, container: "rust:1-bookworm", packages: libasound2-dev libudev-dev }
          - { platform: windows, os: ubuntu-latest, container: "rust:1-bookworm", packages: gcc-mingw-w64-x86-64-win32 zip }
          - { platform: macos, os: macos-latest }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v4
      - if: matrix.packages
        run: apt-get update && apt-get install -y python3 ${{ matrix.packages }}
      - if: matrix.platform == 'macos'
        run: rustup default stable && rustup update stable
      - uses: actions/download-artifact@v4
        with:
          name: web
          path: target/downloads/touchline-web
      - run: TOUCHLINE_BUILDS="$PWD/target" .ci/download ${{ matrix.platform }}
      - uses: actions/upload-artifact@v4
        with:
          name: download-${{ matrix.platform }}
          path: target/downloads/touchline-${{ matrix.platform }}.*

  draft:
    needs: desktop
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: download-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" touchline-* --draft --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}

  publish:
    needs: desktop
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment: github-pages
    steps:
      - uses: actions/deploy-pages@v4
