description: "`bigger` adds 5 pixels, up to 30."
options:
  show: size
  pieces: O
