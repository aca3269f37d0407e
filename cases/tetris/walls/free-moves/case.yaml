description: Away from the walls, `left` and `right` move the piece one column.
options:
  pieces: O
