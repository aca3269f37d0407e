description: "`next` names the random piece that then appears."
behaviours: [next-comes]
options:
  show: next
