description: A drop from halfway down ends in the bottom row too.
behaviours: [drops]
options:
  pieces: O
