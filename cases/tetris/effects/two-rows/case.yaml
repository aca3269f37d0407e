description: Rows that are full together are listed top first.
options:
  show: effects
  pieces: O
