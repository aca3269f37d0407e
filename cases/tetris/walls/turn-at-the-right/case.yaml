description: A turn that would cross the right wall is refused, and works one column further in.
hint: A piece is never nudged to make a turn fit.
options:
  pieces: I
