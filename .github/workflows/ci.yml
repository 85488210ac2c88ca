name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: .ci/run

  # `.ci/run` needs no container engine, so the image is built and started here.
  image:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    defaults:
      run:
        working-directory: deploy/compose
    env:
      TIEOUT_EDGAR_IDENTITY: Tieout CI ci@example.com
      POSTGRES_PASSWORD: only-for-this-run
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: docker compose up --build --wait
      - run: docker compose run --rm --no-deps migrate demo --no-serve
      - run: docker compose logs
        if: failure()
