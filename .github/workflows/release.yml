name: Release

on:
  push:
    tags: ["v*"]

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          # Built against glibc 2.35, so that it starts on Ubuntu 22.04, Debian 12 and anything later.
          - { os: ubuntu-24.04, container: "ubuntu:22.04", name: linux-x86_64, target: x86_64-unknown-linux-gnu }
          - { os: macos-latest, name: macos-arm64, target: aarch64-apple-darwin }
          - { os: macos-latest, name: macos-x86_64, target: x86_64-apple-darwin }
          - { os: windows-latest, name: windows-x86_64, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    env:
      TARGET: ${{ matrix.target }}
      NAME: scodit-${{ github.ref_name }}-${{ matrix.name }}
    steps:
      - uses: actions/checkout@v7
      - if: runner.os == 'Linux'
        run: .ci/cargo --version && echo "$HOME/.cargo/bin" >>"$GITHUB_PATH"
      - run: rustup toolchain install 1.95 --profile minimal --target "$TARGET"
      - run: cargo +1.95 build --release --locked --target "$TARGET"
      - if: runner.os == 'Linux'
        name: Check that it needs no newer glibc
        run: |
          needed=$(objdump -T "target/$TARGET/release/scodit" | grep -o 'GLIBC_[0-9.]*' | sort -uV | tail -n 1)
          printf '%s\n' "$needed" GLIBC_2.35 | sort --check --version-sort
      - if: matrix.name != 'macos-x86_64'
        run: '"target/$TARGET/release/scodit" run durand-1798 --json'
      - name: Pack it with the manual
        run: |
          mkdir "$NAME"
          cp -r README.md CHANGELOG.md LICENSE docs assets "$NAME"
          cp assets/notices.txt "$NAME/THIRD-PARTY-NOTICES.txt"
          if [[ $RUNNER_OS == Windows ]]; then
            cp "target/$TARGET/release/scodit.exe" "$NAME"
            7z a "$NAME.zip" "$NAME"
          else
            cp "target/$TARGET/release/scodit" "$NAME"
            tar czf "$NAME.tar.gz" "$NAME"
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: |
            scodit-*.zip
            scodit-*.tar.gz

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./scodit-* --repo "$GITHUB_REPOSITORY" --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
