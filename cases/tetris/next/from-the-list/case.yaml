description: "`next` names the following piece of the list, and goes round with it."
behaviours: [names-next]
options:
  pieces: TIL
  show: next
