name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  check:
    runs-on: ubuntu-24.04
    # .ci/run installs Debian's browsers, which Ubuntu does not package.
    container:
      image: node:22-bookworm
      options: --init --shm-size 2g
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          # The tests build the released commit from history.
          fetch-depth: 0
          persist-credentials: false
      - run: git config --global --add safe.directory '*'
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none

      # Without these files the last stage fails. CONTRIBUTING.md lists them.
      - name: Unpack the test inputs that have no public source
        env:
          ARCHIVE_URL: ${{ secrets.UPSTREAM_ARCHIVE_URL }}
        shell: bash
        run: |
          mkdir "$RUNNER_TEMP/upstream"
          if [ -n "$ARCHIVE_URL" ]; then
            curl --fail --silent --show-error --location "$ARCHIVE_URL" | tar -xz -C "$RUNNER_TEMP/upstream"
          else
            echo '::warning::UPSTREAM_ARCHIVE_URL is not set, so the last stage will fail for lack of its inputs.'
          fi

      - run: FLEETFORM_UPSTREAM="$RUNNER_TEMP/upstream" .ci/run --fetch

      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: test-results
          path: test-results
          if-no-files-found: ignore
