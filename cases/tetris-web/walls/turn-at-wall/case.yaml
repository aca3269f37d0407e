description: A turn never takes a piece out of the board.
rule: turn-at-wall
behaviours: [turn-at-wall]
