description: The tick after the piece reaches the bottom stores it, and a new one appears and falls.
hint: The new piece does not fall in the tick that brings it.
options:
  pieces: O
