# Copy to .github/workflows/ in the repository that holds your definitions. docs/pipeline.md explains it.
name: Capacity

on:
  pull_request:
    paths: ['clusters/prod/**']

permissions:
  contents: read
  pull-requests: write

concurrency:
  group: capacity-${{ github.event.number }}
  cancel-in-progress: true

jobs:
  plan:
    # A pull request from a fork gets no secrets.
    if: github.event.pull_request.head.repo.full_name == github.repository
    # The runner has to reach the gateway.
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - name: Install Fleetform
        env:
          # The address of the .tgz that `npm pack` wrote.
          PACKAGE: ${{ vars.FLEETFORM_PACKAGE }}
        run: npm install --global "$PACKAGE"

      - name: Plan
        env:
          GATEWAY: ${{ vars.FLEETFORM_GATEWAY }}
          FLEETFORM_TOKEN: ${{ secrets.FLEETFORM_TOKEN }}
        run: fleetform plan clusters/prod --gateway "$GATEWAY" --connection prod --format markdown > "$RUNNER_TEMP/plan.md"

      - name: Comment
        # A plan that fails is the one that most needs reading.
        if: ${{ !cancelled() }}
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.number }}
        run: |
          [ -s "$RUNNER_TEMP/plan.md" ] || echo 'Fleetform gave no plan for this commit. See the log of the job.' > "$RUNNER_TEMP/plan.md"
          gh pr comment "$NUMBER" --body-file "$RUNNER_TEMP/plan.md" --edit-last --create-if-none
