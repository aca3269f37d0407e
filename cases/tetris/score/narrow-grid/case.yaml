description: On a grid 4 wide, each flat I is a row.
behaviours: [clears]
options:
  width: 4
  height: 6
  pieces: I
