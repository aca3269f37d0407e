description: A turn that would cross the left wall is refused, and works one column further in.
hint: A piece is never nudged to make a turn fit.
options:
  pieces: T
