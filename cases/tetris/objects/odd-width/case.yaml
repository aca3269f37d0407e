description: On a grid 7 wide, the box of an O starts in column 2.
hint: The division in (width - n) / 2 rounds down.
options:
  width: 7
  height: 6
  pieces: O
