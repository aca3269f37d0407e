description: "`next` does not change while a piece falls."
hint: Draw it once, and keep it.
seed: 9
options:
  show: next
