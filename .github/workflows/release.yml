name: Release

on:
  push:
    tags: ["v*"]
  # A run by hand builds everything and publishes nothing.
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: x86_64-unknown-linux-gnu, os: ubuntu-latest, libc: "2_28" }
          - { target: aarch64-unknown-linux-gnu, os: ubuntu-24.04-arm, libc: "2_28" }
          - { target: x86_64-unknown-linux-musl, os: ubuntu-latest, libc: musllinux_1_2, archive: tgz }
          - { target: aarch64-unknown-linux-musl, os: ubuntu-24.04-arm, libc: musllinux_1_2, archive: tgz }
          - { target: x86_64-apple-darwin, os: macos-latest, archive: tgz }
          - { target: aarch64-apple-darwin, os: macos-latest, archive: tgz }
          - { target: x86_64-pc-windows-msvc, os: windows-latest, archive: zip }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      TARGET: ${{ matrix.target }}
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: ${{ matrix.libc || 'auto' }}
          args: --profile dist --out wheels
      # `cargo binstall` looks for these names: see newb/Cargo.toml.
      - name: Pack the program
        if: matrix.archive
        env:
          ARCHIVE: ${{ matrix.archive }}
        run: |
          mkdir archives
          if [ "$ARCHIVE" = zip ]; then
            7z a "archives/newb-$TARGET.zip" "./target/$TARGET/dist/newb.exe" LICENSE-APACHE LICENSE-MIT
          else
            tar -czf "archives/newb-$TARGET.tgz" LICENSE-APACHE LICENSE-MIT -C "target/$TARGET/dist" newb
          fi
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: |
            wheels
            archives

  publish:
    if: github.ref_type == 'tag' && github.event_name == 'push'
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    environment: release
    permissions:
      contents: write
      id-token: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Check that the manifest names this version and this repository
        run: |
          cargo metadata --no-deps --format-version 1 | jq --exit-status '.packages[] | select(.name == "newb")
            | "v" + .version == env.GITHUB_REF_NAME and .repository == env.GITHUB_SERVER_URL + "/" + env.GITHUB_REPOSITORY'
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --notes-file CHANGELOG.md archives/* wheels/*
        env:
          GH_TOKEN: ${{ github.token }}
      - uses: pypa/gh-action-pypi-publish@release/v1
        with:
          packages-dir: wheels
