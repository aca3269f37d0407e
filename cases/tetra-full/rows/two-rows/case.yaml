description: Two rows that fill together are both deleted.
rule: rows-together
options:
  pieces: O
