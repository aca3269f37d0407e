description: The piece that did not fit is the first of the new game, and the pile does not come back.
behaviours: [new-game]
options:
  height: 8
  pieces: OTS
