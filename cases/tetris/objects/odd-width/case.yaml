description: On a grid 7 wide, the box of an O starts in column 2.
behaviours: [shapes]
options:
  width: 7
  height: 6
  pieces: O
