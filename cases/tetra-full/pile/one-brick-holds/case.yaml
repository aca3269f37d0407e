description: One brick under its end is enough to hold a flat I.
rule: pile-landings
behaviours: [lands-exactly]
options:
  pieces: I
