description: A loose block above the cleared row falls to the bottom of a shaft.
behaviours: [settles]
options:
  pieces: I
