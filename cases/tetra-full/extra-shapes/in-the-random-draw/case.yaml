description: Extra shapes are drawn along with the classic seven.
rule: rulings
seed: 12
options:
  shapes: "U=#.#/### P=.#./###/.#."
