name: Tests and app

on:
  pull_request:
  push:
    branches: [main]
  release:
    types: [published]

permissions:
  contents: read

jobs:
  check:
    name: All checks and tests
    runs-on: ubuntu-latest
    container: python:3.11-bookworm # As root on Debian, scripts/test installs the browsers and servers.
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run

  app:
    name: App for ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux app needs the glibc that it was built on, so that is an old one.
          - { system: linux-x86_64, runner: ubuntu-latest, container: "python:3.13-bookworm" }
          - { system: linux-aarch64, runner: ubuntu-24.04-arm, container: "python:3.13-bookworm" }
          - { system: windows-amd64, runner: windows-latest }
          - { system: macos-arm64, runner: macos-latest }
          - { system: macos-x86_64, runner: macos-15-intel }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - if: ${{ !matrix.container }}
        uses: actions/setup-python@v6
        with:
          python-version: "3.13" # The newest for Intel Macs.
      - run: python scripts/bundle
      - name: Try the app
        run: python scripts/test -m slow tests/platforms/test_app.py
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist/Manors-*
          if-no-files-found: error
      - name: Run the tests
        run: CI='' python scripts/test # Those that need Linux, PostgreSQL or nginx may be skipped here.

  attach:
    name: Attach the archives to the release
    if: github.event_name == 'release'
    needs: [check, app]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: gh release upload "$TAG" dist/* --clobber
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          TAG: ${{ github.event.release.tag_name }}
