description: "`next` does not change while a piece falls."
behaviours: [names-next]
seed: 9
options:
  show: next
