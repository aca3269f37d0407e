description: The rows under a cleared row stay as they are.
options:
  pieces: I
