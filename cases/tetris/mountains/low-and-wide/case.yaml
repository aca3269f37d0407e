description: On a grid 9 high, no mountain is higher than 2.
behaviours: [first-mountains]
seed: 3
options:
  width: 16
  height: 9
  mountains: true
  pieces: O
