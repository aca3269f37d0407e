description: The mountains are drawn before the first random piece, which lands on them.
behaviours: [first-mountains]
options:
  mountains: true
