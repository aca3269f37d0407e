description: After 18 ticks the piece is in the bottom row, and has not yet landed.
hint: It lands only at a tick that cannot move it.
options:
  pieces: O
