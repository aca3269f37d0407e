# Marks a class in four shards. It belongs in a private repository that holds suite/ and class.zip.
# PLAYMARK_GIT is a variable of the repository or organisation: the address of playmark's own repository.
name: grade
on: workflow_dispatch
permissions:
  contents: read
env:
  PLAYMARK_GIT: ${{ vars.PLAYMARK_GIT }}
jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - run: cargo install --locked --git "$PLAYMARK_GIT" playmark
      # 1 means that a submission needs a person, which the merged report says again.
      - run: playmark grade suite class.zip --shard ${{ matrix.shard }}/4 --out shard || test $? -eq 1
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: |
            shard/*.json
            shard/records
  merge:
    needs: shard
    runs-on: ubuntu-latest
    steps:
      - run: cargo install --locked --git "$PLAYMARK_GIT" playmark
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: shards
      - run: playmark report shards/* --out report
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: report
          path: report
