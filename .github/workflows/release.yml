# Builds every package for a tag such as v0.1.0, and drafts a release. Untried: it has never run on GitHub.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  library:
    strategy:
      matrix:
        include:
          - { preset: macos, runner: macos-15 }
          - { preset: ios, runner: macos-15 }
          - { preset: android-arm64, runner: ubuntu-24.04 }
    runs-on: ${{ matrix.runner }}
    env:
      PRESET: ${{ matrix.preset }}
    steps:
      - uses: actions/checkout@v4
      - run: |
          cmake --preset "$PRESET"
          cmake --build "build/$PRESET"
          cpack --config "build/$PRESET/CPackConfig.cmake" -B dist
      - uses: actions/upload-artifact@v4
        with:
          name: library-${{ matrix.preset }}
          path: dist/*.tar.gz

  desktop:
    needs: library
    runs-on: ubuntu-24.04
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
      # The Unity package takes in the library of each archive that it finds in dist/.
      - uses: actions/download-artifact@v4
        with:
          pattern: library-*
          merge-multiple: true
          path: dist
      - run: |
          git config --global --add safe.directory "$PWD"
          ./dev package
          ./dev verify archive deb completions linux-arm64 windows-x86_64
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist

  draft:
    needs: desktop
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: dist
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes ./*
