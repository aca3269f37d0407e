description: A piece moves left and right where there is room.
rule: moves
behaviours: [moves]
