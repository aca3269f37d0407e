description: Three dropped pieces make a tower, and all stay on screen.
options:
  pieces: O
