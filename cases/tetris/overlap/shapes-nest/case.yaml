description: An S settles into a step that matches it.
behaviours: [rests-on-blocks]
options:
  pieces: S
