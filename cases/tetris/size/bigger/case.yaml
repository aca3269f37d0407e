description: "`bigger` adds 5 pixels, up to 30."
behaviours: [size-buttons]
options:
  show: size
  pieces: O
