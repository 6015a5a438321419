# A nightly campaign for GitHub Actions. Copy it to .github/workflows/, and set the repository variable
# SPIRV_FUZZ_URL to where your copy of spirv-fuzz is cloned from.
name: spirv-fuzz

on:
  schedule:
    - cron: "0 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

concurrency: spirv-fuzz

jobs:
  campaign:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4

      # Replace this by the build of the compiler under test. Validate with a current spirv-val.
      - name: Get the tools
        run: sudo apt-get update && sudo apt-get install --yes spirv-tools gdb

      - name: Install spirv-fuzz
        env:
          URL: ${{ vars.SPIRV_FUZZ_URL }}
        run: |
          rustup toolchain install 1.95 --profile minimal
          cargo +1.95 install --locked --git "$URL" spirv-fuzz-cli

      # A cache cannot be changed, so each night saves its own and restores the latest.
      - uses: actions/cache/restore@v4
        with:
          path: run
          key: spirv-fuzz-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: spirv-fuzz-

      - name: Look for bugs
        run: spirv-fuzz campaign --target spirv-opt --time 1h --out run/

      - uses: actions/cache/save@v4
        if: always()
        with:
          path: run
          key: spirv-fuzz-${{ github.run_id }}-${{ github.run_attempt }}

      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: findings
          path: run/
