description: Rows that are full together are listed top first.
behaviours: [explosion]
options:
  show: effects
  pieces: O
