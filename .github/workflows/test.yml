name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          generate-run-shell: false
          micromamba-binary-path: /home/runner/.local/bin/micromamba
      - uses: ruby/setup-ruby@v1
        with:
          ruby-version: "4.0"
      - run: bin/test

  cells:
    runs-on: ubuntu-latest
    outputs:
      names: ${{ steps.list.outputs.names }}
    steps:
      - uses: actions/checkout@v4
      - uses: ruby/setup-ruby@v1
        with:
          ruby-version: "4.0"
      - id: list
        run: echo "names=$(rake matrix:cells)" >>"$GITHUB_OUTPUT"

  matrix:
    needs: cells
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        cell: ${{ fromJSON(needs.cells.outputs.names) }}
    env:
      CELL: ${{ matrix.cell }}
    steps:
      - uses: actions/checkout@v4
      - id: ruby
        run: echo "version=${CELL:4:3}" >>"$GITHUB_OUTPUT"
      - uses: ruby/setup-ruby@v1
        with:
          ruby-version: ${{ steps.ruby.outputs.version }}
      - run: rake matrix
