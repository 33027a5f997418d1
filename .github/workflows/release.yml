name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  # One extension for each platform and Ruby, each built on its own platform.
  linux:
    strategy:
      matrix:
        ruby: ["3.3", "3.4", "4.0"]
        runner: [ubuntu-latest, ubuntu-24.04-arm]
        libc: [gnu, musl]
    runs-on: ${{ matrix.runner }}
    env:
      IMAGE: ruby:${{ matrix.ruby }}-${{ matrix.libc == 'musl' && 'alpine' || 'bookworm' }}
      PACKAGES: ${{ matrix.libc == 'musl' && 'apk add build-base clang-dev curl' || 'apt-get update && apt-get install -y clang-19 libclang-19-dev' }}
    steps:
      - uses: actions/checkout@v4
      # A shared library cannot link musl statically, which is Rust's default there.
      - run: |
          docker run --volume "$PWD:/src" --workdir /src --env RUSTFLAGS="-C target-feature=-crt-static" "$IMAGE" sh -ec "
            $PACKAGES
            curl --fail --silent https://sh.rustup.rs | sh -s -- -y --profile minimal
            PATH=\$PATH:\$HOME/.cargo/bin rake package:extension"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}-${{ matrix.libc }}-${{ matrix.ruby }}
          path: pkg/extensions

  macos:
    strategy:
      matrix:
        ruby: ["3.3", "3.4", "4.0"]
        runner: [macos-latest, macos-15-intel]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - uses: ruby/setup-ruby@v1
        with:
          ruby-version: ${{ matrix.ruby }}
      - run: rake package:extension
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}-${{ matrix.ruby }}
          path: pkg/extensions

  gems:
    needs: [linux, macos]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: ruby/setup-ruby@v1
        with:
          ruby-version: "4.0"
      - uses: actions/download-artifact@v4
        with:
          path: pkg/extensions
          merge-multiple: true
      - run: rake package package:precompiled
      - run: gh release create "$GITHUB_REF_NAME" pkg/*.gem --notes-file CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}
