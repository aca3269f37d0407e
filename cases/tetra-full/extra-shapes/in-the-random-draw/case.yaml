description: Extra shapes are drawn along with the classic seven.
seed: 12
options:
  shapes: "U=#.#/### P=.#./###/.#."
