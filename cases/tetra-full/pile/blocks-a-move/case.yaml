description: A move onto the pile is refused.
rule: pile-sides
behaviours: [pile-blocks-moves]
options:
  pieces: O
