description: "`next` names the random piece that then appears."
options:
  show: next
