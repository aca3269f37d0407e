description: A drop from halfway down ends in the bottom row too.
options:
  pieces: O
