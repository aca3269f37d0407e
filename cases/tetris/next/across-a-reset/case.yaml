description: The piece that `next` named appears even if it ends the game.
behaviours: [next-comes]
options:
  pieces: OTS
  height: 8
  show: next
