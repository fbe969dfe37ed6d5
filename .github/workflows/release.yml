# Releases the version in internal/version/VERSION. The tag points at one extra
# commit, which records the binaries' sums for the Action to check.
name: Release

on:
  workflow_dispatch:

permissions:
  contents: read

concurrency: release

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-24.04, asset: diffwake-linux-amd64 }
          - { runner: ubuntu-24.04-arm, asset: diffwake-linux-arm64 }
          - { runner: macos-15-intel, asset: diffwake-darwin-amd64 }
          - { runner: macos-15, asset: diffwake-darwin-arm64 }
          - { runner: windows-2025, asset: diffwake-windows-amd64.exe }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    env:
      ASSET: dist/${{ matrix.asset }}
      CGO_ENABLED: "1"
      MACOSX_DEPLOYMENT_TARGET: "12.0"
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-go@v7
        with:
          go-version: stable
          cache: false
      - name: Build
        run: |
          ldflags='-s -w'
          # macOS has no static C library.
          [[ $RUNNER_OS == macOS ]] || ldflags+=' -linkmode=external -extldflags=-static'
          go build -trimpath -tags netgo,osusergo -ldflags "$ldflags" -o "$ASSET" ./cmd/diffwake
      - name: Check that it is static
        if: runner.os == 'Linux'
        run: file "$ASSET" | grep 'statically linked'
      - name: Check that it reads code
        run: '"$ASSET" callers version.Number'
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.asset }}
          path: ${{ env.ASSET }}
          if-no-files-found: error

  publish:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - name: Record the sums, tag and publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          tag=v$(<internal/version/VERSION)
          (cd dist && sha256sum diffwake-* >SHA256SUMS)
          cp dist/SHA256SUMS .github/action/release.sums
          echo "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$tag" >.github/action/release.url
          git add .github/action
          git -c user.name='github-actions[bot]' -c user.email='41898282+github-actions[bot]@users.noreply.github.com' \
            commit -m "Record the sums of $tag"
          git tag "$tag"
          git push origin "refs/tags/$tag"
          gh release create "$tag" --verify-tag --generate-notes dist/* LICENSE
