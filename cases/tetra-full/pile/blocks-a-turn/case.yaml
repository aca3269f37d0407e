description: An upright I in a shaft cannot turn.
rule: pile-sides
behaviours: [pile-blocks-turns]
options:
  pieces: I
