description: The second piece falls through the place where the first one landed.
options:
  pieces: O
