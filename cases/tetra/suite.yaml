format: 1
game: tetra
# For each request to the program, over and above what Racket itself needs; and for loading the file.
limits: {cpu: 2s, memory: 256MiB}
build_limits: {cpu: 30s}

# The homework gives no marks, so the groups are its parts. It does not say what
# follows a landing, so only spawn/after-a-landing has points for one, and asks only that it be survived.
groups:
  shapes: {points: 20}
  spawn: {points: 15}
  fall: {points: 15}
  move: {points: 15}
  turn: {points: 20}
  walls: {points: 15}
  rulings: {points: 0}
