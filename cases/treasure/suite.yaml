format: 1
game: treasure

# A case may take a few hundred keys, and a program may start a shell to clear
# the screen for each.
limits: {cpu: 3s, wall: 20s, output: 4MiB}

# A crash after the last right board costs this group and no other. Ending
# properly is part of the handout's section on winning and losing.
unclean_end: {group: win-lose}

# One group for each line of the handout's rubric that running the program can
# show, with the handout's points. The referee judges the rule of that name.
groups:
  runs: {points: 5}
  arguments: {points: 5}
  map: {points: 10}
  redraw: {points: 5}
  movement: {points: 5}
  snake: {points: 5}
  bite: {points: 5}
  win-lose: {points: 5}
  undo: {points: 15}
  dark: {points: 10}
  leaks: {points: 10}
  # Corners that a student could fairly read another way.
  rulings: {points: 0}

manual:
  makefile: {points: 5, description: "Variables, flags, prerequisites, conditional compilation and a clean rule."}
  comments: {points: 2, description: "Header guards, and enough comments."}
  structure: {points: 3, description: "Readable, and split sensibly into several files."}
  coding-standard: {points: 5, description: "No globals, exit, goto, continue, stray break or second return."}
  allocation: {points: 5, description: "The map is a 2D array on the heap."}
  limits-on-marks:
    points: 0
    description: >-
      Cap undo at 10 if the linked list is not generic. A feature that does not run may still
      get up to half of its points.

# --deadline says from when.
late: {zero: true}
