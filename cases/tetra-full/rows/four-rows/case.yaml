description: An upright I deletes four rows.
rule: rows-together
options:
  pieces: I
