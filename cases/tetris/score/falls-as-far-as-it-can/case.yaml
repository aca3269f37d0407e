description: A loose block above the cleared row falls to the bottom of a shaft.
hint: A falling group does not stick to the blocks that it passes.
options:
  pieces: I
