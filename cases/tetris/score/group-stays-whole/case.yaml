description: Two joined blocks rest on a ledge, although one of them is over a hole.
hint: Groups fall, not single blocks.
options:
  pieces: I
