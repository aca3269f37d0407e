description: Three rows at once earn a bonus of 90.
options:
  pieces: I
