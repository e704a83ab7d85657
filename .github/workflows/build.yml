name: Test and build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # A Linux bundle runs on no older a system than built it.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Check, test, build and try the bundle
        if: runner.os == 'Linux'
        run: .ci/run
      - name: Test, build and try the bundle
        if: runner.os != 'Linux'
        run: |
          python run.py test
          python packaging/check_wheel.py
          python packaging/bundle.py
          python packaging/smoke.py
      - uses: actions/upload-artifact@v4
        with:
          name: arpdesk-${{ runner.os }}
          path: dist/arpdesk-*
          if-no-files-found: error
