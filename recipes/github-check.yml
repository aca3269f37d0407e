# Checks each push to a student's repository. Save it as .github/workflows/check.yml.
# PLAYMARK_GIT is a variable of the repository or organisation: the address of playmark's own repository.
name: check
on: [push, pull_request]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - id: installed
        uses: actions/cache@v4
        with:
          path: ~/.cargo/bin/playmark
          key: playmark-1
      - if: steps.installed.outputs.cache-hit != 'true'
        run: cargo install --locked --git "$PLAYMARK_GIT" playmark
        env:
          PLAYMARK_GIT: ${{ vars.PLAYMARK_GIT }}
      - run: playmark check suite --submission . --out report
