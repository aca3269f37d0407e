format: 1
game: tetra
# For each request to the program, over and above what Racket itself needs; and for loading the file.
limits: {cpu: 2s, memory: 256MiB}
build_limits: {cpu: 30s}

# The homework gives no marks, so the groups are its parts. It does not say what
# follows a landing, so only spawn/after-a-landing has points for one, and asks only that it be survived.
# The curve makes the first fault in a group cost more than its share, as it does with a tutor.
groups:
  shapes:
    points: 20
    curve: {80: 74}
    behaviours:
      seven-shapes: {share: 20, description: "Each of the seven shapes is dealt."}
  spawn:
    points: 15
    curve: {80: 74}
    behaviours:
      between-the-walls: {share: 3, description: "A new piece starts between the walls."}
      at-the-top: {share: 2, description: "A new piece starts at the top."}
      random-column: {share: 3, description: "A new piece starts in a random column."}
      random-first-piece: {share: 2, description: "The first piece of a game is random."}
      always-deals: {share: 2, description: "Making a new piece never fails or hangs."}
      after-a-landing: {share: 3, description: "The game carries on safely after a landing."}
  fall:
    points: 15
    curve: {80: 74}
    behaviours:
      falls: {share: 8, description: "The piece falls as the clock ticks."}
      one-row-a-tick: {share: 4, description: "It falls straight down, one row at a time."}
      reaches-the-floor: {share: 3, description: "It falls all the way to the floor."}
  move:
    points: 15
    curve: {80: 74}
    behaviours:
      left-arrow: {share: 4.5, description: "The left arrow moves the piece."}
      right-arrow: {share: 4.5, description: "The right arrow moves the piece."}
      arrow-direction: {share: 3.5, description: "The two arrows are the right way round."}
      one-column: {share: 2.5, description: "An arrow moves it one column, and nothing else."}
  turn:
    points: 20
    curve: {80: 74}
    behaviours:
      a-turns: {share: 3, description: "The `a` key gives a quarter turn."}
      s-turns: {share: 3, description: "The `s` key gives a quarter turn."}
      opposite-turns: {share: 4.5, description: "The `a` and `s` keys undo each other."}
      turns-in-place: {share: 2.5, description: "The piece turns where it is, and does not drift."}
      centre-moves: {share: 2.5, description: "The centre moves sideways with the piece."}
      centre-falls: {share: 2.5, description: "The centre falls with the piece."}
      every-shape-turns: {share: 2, description: "Every shape turns as the others do."}
  walls:
    points: 15
    curve: {80: 74}
    behaviours:
      left-wall: {share: 3.5, description: "The piece reaches the left wall and stops there."}
      right-wall: {share: 3.5, description: "The piece reaches the right wall and stops there."}
      turns-stay-inside: {share: 4, description: "A wall that stops the arrows stops a turn too."}
      turns-beside-walls: {share: 2, description: "Turns work as close to a wall as the arrows do."}
      refused-keys: {share: 2, description: "A key that is refused changes nothing."}
  rulings: {points: 0}

# The handout asks for the design recipe, which has tests, but gives them no points. So staff are only shown what is found.
source:
  notes-on-tests: {own_tests: true, min_coverage: 100%, evidence_only: true}
