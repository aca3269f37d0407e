format: 1
game: tetra
options: {mode: full}
# For each request to the program, over and above what Racket itself needs; and for loading the file.
limits: {cpu: 2s, memory: 256MiB}
build_limits: {cpu: 30s}

# The handout describes the whole game and gives no marks, so the groups are its parts.
groups:
  shapes: {points: 5}
  spawn: {points: 5}
  fall: {points: 5}
  move: {points: 5}
  turn: {points: 10}
  walls: {points: 10}
  pile: {points: 20}
  rows: {points: 20}
  game-over: {points: 10}
  # The handout names no shapes beyond the seven, so these earn nothing.
  extra-shapes: {points: 0}
  rulings: {points: 0}

# The handout says neither where the score is shown nor what a row is worth.
manual:
  score: {points: 10, description: The score counts the bricks that have landed. Any bonus for rows is allowed.}
