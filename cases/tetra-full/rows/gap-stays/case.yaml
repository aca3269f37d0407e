description: A row with one gap is not deleted.
rule: rows-gaps
behaviours: [gaps-stay]
options:
  pieces: I
