description: Two rows that fill together are both deleted.
rule: rows-together
behaviours: [rows-together]
options:
  pieces: O
