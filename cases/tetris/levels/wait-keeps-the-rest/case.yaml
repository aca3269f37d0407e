description: At level 1 the piece falls a row every 800 ms, however the time is split up.
behaviours: [speed]
options:
  show: level
  pieces: O
