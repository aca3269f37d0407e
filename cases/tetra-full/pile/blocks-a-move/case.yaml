description: A move onto the pile is refused.
rule: pile-sides
options:
  pieces: O
