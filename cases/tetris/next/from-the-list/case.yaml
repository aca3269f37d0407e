description: "`next` names the following piece of the list, and goes round with it."
options:
  pieces: TIL
  show: next
