description: A U of five bricks falls, turns and scores 5.
options:
  shapes: "U=#.#/###"
  pieces: U
