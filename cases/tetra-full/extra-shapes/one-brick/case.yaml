description: A single brick turns on the spot, and can finish a row.
options:
  shapes: "D=#"
  pieces: D
