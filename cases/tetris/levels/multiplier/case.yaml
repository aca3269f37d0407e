description: At level 3 with `multiply on`, two rows score 6.
options:
  level: 3
  multiply: true
  show: level
  pieces: O
