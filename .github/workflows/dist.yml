# Builds the command's archive and the wheel for each system, tries both, and keeps them with the run.
#
# This workflow has not been run. Its script has, on Linux for x86-64 only.
name: dist

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      RUSTUP_TOOLCHAIN: "1.95"
      # maturin would otherwise set it for the wheel alone, which would then share less of the command's build.
      MACOSX_DEPLOYMENT_TARGET: "11.0"
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: python .ci/dist.py
      - name: Try the archive and the wheel, outside the checkout
        env:
          ARCHIVE: ${{ runner.os == 'Windows' && 'zip' || 'tar.gz' }}
        run: |
          pip install dist/*.whl
          python -c 'import shutil, sys; shutil.unpack_archive(*sys.argv[1:])' dist/*."$ARCHIVE" "$RUNNER_TEMP"
          cd "$RUNNER_TEMP"/bicorp-*/
          for command in ./bicorp "python -m bicorp"; do
            $command run examples/en.jsonl examples/fr.jsonl --dict examples/en-fr.tsv -o results
            $command search results "solar panel"
            rm -r results
          done
      - uses: actions/upload-artifact@v4
        with:
          name: bicorp-${{ matrix.runner }}
          path: dist/
          if-no-files-found: error
