description: An upright I in a shaft cannot turn.
rule: pile-sides
options:
  pieces: I
