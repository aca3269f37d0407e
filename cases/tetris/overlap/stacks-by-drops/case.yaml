description: Three dropped pieces make a tower, and all stay on screen.
behaviours: [rests-on-blocks]
options:
  pieces: O
