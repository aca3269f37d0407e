description: An upright I against the left wall cannot turn, until it is moved out.
options:
  pieces: I
