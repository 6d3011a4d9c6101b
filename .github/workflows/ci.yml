name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # .ci/promises takes a release's manual from the history
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: |
            17
            21
            25
          cache: maven
      - uses: mamba-org/setup-micromamba@v2
      - run: bash .ci/run
        env:
          HEIR_CORPUS: none # HEIR's test files are not in this repository
