description: A drop stops at the first stored block, although there is room beneath it.
behaviours: [rests-on-blocks]
options:
  pieces: O
