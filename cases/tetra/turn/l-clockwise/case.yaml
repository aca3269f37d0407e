description: "`s` stands an L up, with its foot to the right."
options:
  pieces: L
