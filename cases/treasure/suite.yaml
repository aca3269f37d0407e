format: 1
game: treasure

# A case takes about a millisecond and prints under 20 KB.
limits: {cpu: 1s, wall: 5s, output: 1MiB}

# A crash or a loop after the last right board costs this group and no other.
# Ending properly is part of the handout's section on winning and losing.
unclean_end: {group: win-lose}

# One group for each functional line of the handout's rubric that a played game
# can show, with the handout's points. Its other 40 points are not marked here.
groups:
  map: {points: 10}
  redraw: {points: 5}
  movement: {points: 5}
  snake: {points: 5}
  bite: {points: 5}
  win-lose: {points: 5}
  undo: {points: 15}
  dark: {points: 10}
  # Corners that a student could fairly read another way.
  rulings: {points: 0}
