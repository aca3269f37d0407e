description: An upright I deletes four rows.
rule: rows-together
behaviours: [rows-together]
options:
  pieces: I
