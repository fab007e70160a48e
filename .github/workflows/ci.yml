name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

# A new push to a pull request cancels the run of the last one.
concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

# Debian 12 is the oldest supported system, and the one that the committed counts are for.
jobs:
  checks:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 60
    steps:
      - name: Install git, so that the checkout has its history
        run: apt-get update -qq && apt-get install -y -qq --no-install-recommends git ca-certificates
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/cache@v4
        with:
          path: build/ccache
          key: ccache-${{ github.sha }}
          restore-keys: ccache-
      - run: bash .ci/run

  portability:
    strategy:
      fail-fast: false
      matrix:
        script: [test-arm, test-packages]
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 60
    steps:
      - name: Install git, so that the checkout has its history
        run: apt-get update -qq && apt-get install -y -qq --no-install-recommends git ca-certificates
      # FetchContent and pip clone the checkout, so it must be whole.
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - run: git config --global --add safe.directory '*'
      - run: scripts/${{ matrix.script }}

  speed:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 30
    steps:
      - name: Install git, so that the checkout has its history
        run: apt-get update -qq && apt-get install -y -qq --no-install-recommends git ca-certificates
      # A pull request is checked out merged, so the first parent is its base.
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      # Only a report: a slowdown that was accepted shows here, and `checks` fails one that was not.
      - name: Compare with the base
        run: |
          status=0
          scripts/perf-gate HEAD^1 --markdown "$GITHUB_STEP_SUMMARY" || status=$?
          if [ "$status" = 1 ]; then
            echo "::warning::A kernel is slower than on the base branch; see this job's summary."
          else
            exit "$status"
          fi
