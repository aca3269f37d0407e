description: Gravity can be suspended and restored many times.
behaviours: [restores]
options:
  pieces: O
