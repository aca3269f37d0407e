description: The generator is not restarted by a reset.
behaviours: [new-game]
seed: 5
options:
  height: 8
