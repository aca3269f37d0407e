description: The tenth row scores at the old level, and the eleventh at the new one.
behaviours: [multiplier]
options:
  multiply: true
  width: 4
  height: 6
  show: level
  pieces: I
