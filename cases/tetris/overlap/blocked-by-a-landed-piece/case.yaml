description: A piece that has landed blocks a move, as the pile does.
options:
  pieces: O
