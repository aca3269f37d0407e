description: The rows under a cleared row stay as they are.
behaviours: [clears]
options:
  pieces: I
