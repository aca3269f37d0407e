description: Moves work, and walls hold, with gravity off.
options:
  pieces: O
