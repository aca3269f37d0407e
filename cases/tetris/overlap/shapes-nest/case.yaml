description: An S settles into a step that matches it.
hint: Check the four blocks, not the whole box.
options:
  pieces: S
