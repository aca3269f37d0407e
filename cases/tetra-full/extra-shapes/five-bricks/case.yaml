description: A U of five bricks falls, turns and scores 5.
rule: rulings
options:
  shapes: "U=#.#/###"
  pieces: U
