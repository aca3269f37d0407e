description: Every setting and every line of the frame, together.
seed: 11
options:
  size: 25
  level: 4
  multiply: true
  show: size level next effects
  height: 10
  mountains: true
