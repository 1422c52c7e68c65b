name: Test and release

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
    # A bundle needs a glibc as new as its builder's. This one has 2.35, whatever the runner has.
    container: ubuntu:22.04
    env:
      DEBIAN_FRONTEND: noninteractive
      # Not the runner's own Pythons, which are built for its newer glibc.
      AGENT_TOOLSDIRECTORY: /opt/container-tools
    steps:
      - run: apt-get update && apt-get install -y ca-certificates git libsqlite3-0 lsb-release
      - run: git config --system --add safe.directory '*'
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: .ci/run
      - uses: actions/upload-artifact@v6
        if: github.ref_type == 'tag'
        with:
          name: linux
          path: dist/*

  test:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python packaging/bootstrap.py test

  deb:
    if: github.ref_type == 'tag'
    needs: linux
    runs-on: ubuntu-latest
    container:
      image: debian:12
      options: --privileged # for debootstrap
    steps:
      - run: apt-get update && apt-get install -y ca-certificates git python3 libpython3.11
      - run: git config --system --add safe.directory '*'
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # the last release is built from the history
      - uses: actions/download-artifact@v7
        with:
          name: linux
          path: dist
      - run: python3 packaging/bootstrap.py verify deb
      - run: python3 packaging/bootstrap.py verify deb-upgrade

  installers:
    if: github.ref_type == 'tag'
    needs: test
    strategy:
      matrix:
        include:
          - { name: windows, target: windows, os: windows-latest }
          - { name: macos-arm64, target: macos, os: macos-latest }
          - { name: macos-x86_64, target: macos, os: macos-15-intel }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - if: runner.os == 'Windows'
        run: choco install nsis --no-progress
      - run: python packaging/bootstrap.py build ${{ matrix.target }}
      - run: python packaging/bootstrap.py verify ${{ matrix.target }}
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.name }}
          path: dist/*

  # A job of its own, as it needs an account that has never used the program.
  windows-upgrade:
    needs: installers
    runs-on: windows-latest
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: choco install nsis --no-progress
      - uses: actions/download-artifact@v7
        with:
          name: windows
          path: dist
      - run: python packaging/bootstrap.py verify windows-upgrade

  release:
    needs: [deb, windows-upgrade]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: sha256sum qdr-desktop* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes qdr-desktop* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
