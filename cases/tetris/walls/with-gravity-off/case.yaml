description: Moves work, and walls hold, with gravity off.
behaviours: [side-walls]
options:
  pieces: O
