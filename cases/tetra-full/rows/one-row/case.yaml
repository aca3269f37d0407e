description: A full row is deleted.
rule: rows-bottom
behaviours: [full-row, shift-down]
options:
  pieces: I
