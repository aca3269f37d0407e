description: At level 3 with `multiply on`, two rows score 6.
behaviours: [multiplier]
options:
  level: 3
  multiply: true
  show: level
  pieces: O
