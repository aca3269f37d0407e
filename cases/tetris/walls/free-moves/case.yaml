description: Away from the walls, `left` and `right` move the piece one column.
behaviours: [moves]
options:
  pieces: O
