name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  archive:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {platform: linux-x64, runner: ubuntu-24.04}
          - {platform: linux-arm64, runner: ubuntu-24.04-arm}
          - {platform: macos-x64, runner: macos-15-intel}
          - {platform: macos-arm64, runner: macos-15}
          - {platform: windows-x64, runner: windows-2025}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    env:
      PLATFORM: ${{ matrix.platform }}
    steps:
      - name: Keep the scripts' line ends on Windows
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 25
      - name: Build and pack
        run: |
          mvn -B -Dquick -Dmaven.test.skip -Dexec.skip package
          packaging/assemble.sh target/bundle
          packaging/archive.sh target/bundle "$PLATFORM" target/release
      - name: Install the archive, and prove that it refuses a bad edit and passes a good one
        run: |
          release=$(cygpath -m "$PWD" 2>/dev/null || pwd)/target/release
          packaging/install-archive.sh "file:///${release#/}"
          packaging/smoke-test.sh ~/.local/bin/ironlint "$RUNNER_TEMP/project"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: target/release/*

  publish:
    if: github.ref_type == 'tag'
    needs: archive
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v5
        with:
          path: release
          merge-multiple: true
      - name: Pack the archives as npm packages, for the release only
        run: packaging/npm.sh release
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          latest=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/latest/download
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes \
            --notes "Install with: curl -fsSL $latest/install-archive.sh | bash -s $latest" \
            release/* packaging/install-archive.sh packaging/install-archive.ps1
