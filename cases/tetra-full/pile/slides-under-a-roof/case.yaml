description: A piece on the floor can slide under an overhang before it lands.
rule: pile-overhang
behaviours: [keys-beside-the-pile]
options:
  pieces: O
