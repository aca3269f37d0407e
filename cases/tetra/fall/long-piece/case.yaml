description: A flat I falls level.
behaviours: [falls, one-row-a-tick, reaches-the-floor]
options:
  pieces: I
