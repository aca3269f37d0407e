format: 1
game: tetra

# The homework gives no marks, so the groups are its parts. No case with points lets
# the piece land, since the homework does not say what happens then.
groups:
  shapes: {points: 20}
  spawn: {points: 15}
  fall: {points: 15}
  move: {points: 15}
  turn: {points: 20}
  walls: {points: 15}
  rulings: {points: 0}
