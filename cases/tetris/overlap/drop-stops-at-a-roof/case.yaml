description: A drop stops at the first stored block, although there is room beneath it.
hint: Move down a row at a time, rather than searching up from the floor.
options:
  pieces: O
