description: The blocks of the starting pile are drawn, and stay where they are.
behaviours: [pile]
options:
  pieces: O
