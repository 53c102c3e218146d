name: Test

on:
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    # .ci/run installs Debian's browsers. Ubuntu has Chromium and Firefox only as snaps.
    container:
      image: buildpack-deps:bookworm
      options: --shm-size=2g
    env:
      # Firefox will not run as root in a home folder that another user owns.
      HOME: /root
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/set-up
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run
