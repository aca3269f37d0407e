description: "`smaller` takes away 5 pixels, down to 10."
options:
  show: size
  pieces: O
