description: A single brick turns on the spot, and can finish a row.
rule: rulings
options:
  shapes: "D=#"
  pieces: D
