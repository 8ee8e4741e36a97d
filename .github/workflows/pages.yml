name: Pages

# GitHub's `github-pages` environment takes only runs on the default branch, and a run that follows another is one.
on:
  workflow_run:
    workflows: [Release]
    types: [completed]

jobs:
  publish:
    if: github.event.workflow_run.conclusion == 'success' && github.event.workflow_run.event == 'push'
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
        with:
          ref: ${{ github.event.workflow_run.head_sha }}
      - run: .ci/web
        env:
          SCODIT_RELEASE: ${{ github.event.workflow_run.head_branch }}
      - uses: actions/upload-pages-artifact@v4
        with:
          path: target/web
      - id: deploy
        uses: actions/deploy-pages@v4
