description: A block that falls after one clear fills another row, which scores too.
hint: Look for full rows again once everything is resting.
options:
  pieces: I
