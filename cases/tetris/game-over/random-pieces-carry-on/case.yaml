description: The generator is not restarted by a reset.
seed: 5
options:
  height: 8
