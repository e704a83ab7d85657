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
        # A Linux bundle runs on no older a system than built it, and a Mac bundle on one kind of
        # processor. The runners are named in full, so that neither changes unnoticed.
        os: [ubuntu-24.04, windows-2025, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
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
      - name: Build and try the installer
        if: runner.os == 'Windows'
        run: |
          choco install nsis --yes --no-progress
          PATH="$PATH:/c/Program Files (x86)/NSIS" python packaging/windows/installer.py
          python packaging/windows/try_installer.py
      - uses: actions/upload-artifact@v7
        with:
          name: arpdesk-${{ runner.os }}
          path: dist/arpdesk-*
          if-no-files-found: error
