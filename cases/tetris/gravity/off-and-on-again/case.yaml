description: Gravity can be suspended and restored many times.
options:
  pieces: O
