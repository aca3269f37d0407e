description: What is above a deleted row moves down one, and does not fall into holes.
rule: rows-raised
behaviours: [raised-row]
options:
  pieces: I
