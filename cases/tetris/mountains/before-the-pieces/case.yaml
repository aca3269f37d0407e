description: The mountains are drawn before the first random piece, which lands on them.
options:
  mountains: true
