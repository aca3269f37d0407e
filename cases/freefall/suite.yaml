format: 1
game: freefall

# A case takes about a millisecond and prints under 100 KB. These limits leave a
# wide margin, and keep a program that loops in every case from holding up a class.
limits: {cpu: 1s, wall: 5s, output: 1MiB}

# A crash or a loop after the last right board costs this group and no other.
unclean_end: {group: ending}

# The weights are those of the course's own marking, with 2 points moved from
# `place` to `ending`. Cases named handout-* are the worked examples of the
# UNSW COMP1511 handout.
groups:
  # Stage 1
  place: {points: 43}
  ending: {points: 2}
  move: {points: 10}
  laser: {points: 10}
  # Stage 2
  shift: {points: 4}
  win: {points: 3}
  lose: {points: 3}
  # Stage 3
  flip: {points: 5}
  tnt: {points: 5}
  # Stage 4
  marching: {points: 5}
  above: {points: 5}
  storm: {points: 5}

scale: 80
manual:
  style: {points: 20, description: "Readable code, with clear names and comments."}

# Each hour lowers the highest possible mark, style included. --deadline says from when.
late: {cap: 1 per hour}
