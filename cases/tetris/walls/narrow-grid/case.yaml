description: On a grid 4 wide, a flat I cannot move at all.
behaviours: [side-walls]
options:
  width: 4
  height: 6
  pieces: I
