description: "`a` turns a T so that it points left."
options:
  pieces: T
