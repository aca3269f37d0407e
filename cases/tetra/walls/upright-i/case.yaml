description: An upright I against the left wall cannot turn, until it is moved out.
rule: walls-turns
behaviours: [turns-stay-inside, turns-beside-walls]
options:
  pieces: I
