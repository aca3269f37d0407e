format: 1
game: tetra
options: {mode: full}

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
  score: {points: 10}
  game-over: {points: 10}
  # The handout names no shapes beyond the seven, so these earn nothing.
  extra-shapes: {points: 0}
  rulings: {points: 0}
