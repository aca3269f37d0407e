description: An upright I reaches each wall, although its box sticks out.
hint: Check the blocks, not the box.
options:
  pieces: I
