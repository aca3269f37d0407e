description: A walk of 24 moves can be undone all the way.
behaviours: [many-moves, back-to-start]
