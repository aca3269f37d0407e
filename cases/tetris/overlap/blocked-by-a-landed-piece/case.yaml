description: A piece that has landed blocks a move, as the pile does.
behaviours: [blocked-move]
options:
  pieces: O
