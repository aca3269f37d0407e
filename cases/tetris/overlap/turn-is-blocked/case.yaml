description: A turn onto a stored block is refused.
options:
  pieces: T
