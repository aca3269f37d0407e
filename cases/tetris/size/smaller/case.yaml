description: "`smaller` takes away 5 pixels, down to 10."
behaviours: [size-buttons]
options:
  show: size
  pieces: O
