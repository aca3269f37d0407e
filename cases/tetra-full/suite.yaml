format: 1
game: tetra
options: {mode: full}
# For each request to the program, over and above what Racket itself needs; and for loading the file.
limits: {cpu: 2s, memory: 256MiB}
build_limits: {cpu: 30s}

# The handout describes the whole game and gives no marks, so the groups are its parts.
# The curve makes the first fault in a group cost more than its share, as it does with a tutor.
groups:
  shapes:
    points: 5
    curve: {80: 74}
    behaviours:
      seven-shapes: {share: 5, description: "Each of the seven shapes is dealt."}
  spawn:
    points: 5
    curve: {80: 74}
    behaviours:
      between-the-walls: {share: 1, description: "A new piece starts between the walls."}
      at-the-top: {share: 0.5, description: "A new piece starts at the top."}
      random-first-piece: {share: 1, description: "The first piece of a game is random."}
      always-deals: {share: 1.5, description: "Making a new piece never fails or hangs."}
      after-a-landing: {share: 1, description: "The game carries on safely after a landing."}
  fall:
    points: 5
    curve: {80: 74}
    behaviours:
      falls: {share: 3, description: "The piece falls as the clock ticks."}
      one-row-a-tick: {share: 2, description: "It falls straight down, one row at a time."}
  move:
    points: 5
    curve: {80: 74}
    behaviours:
      left-arrow: {share: 1.5, description: "The left arrow moves the piece."}
      right-arrow: {share: 1.5, description: "The right arrow moves the piece."}
      arrow-direction: {share: 1, description: "The two arrows are the right way round."}
      one-column: {share: 1, description: "An arrow moves it one column, and nothing else."}
  turn:
    points: 10
    curve: {80: 74}
    behaviours:
      a-turns: {share: 1.5, description: "The `a` key gives a quarter turn."}
      s-turns: {share: 1.5, description: "The `s` key gives a quarter turn."}
      opposite-turns: {share: 2.25, description: "The `a` and `s` keys undo each other."}
      turns-in-place: {share: 1.25, description: "The piece turns where it is, and does not drift."}
      centre-moves: {share: 1.25, description: "The centre moves sideways with the piece."}
      centre-falls: {share: 1.25, description: "The centre falls with the piece."}
      every-shape-turns: {share: 1, description: "Every shape turns as the others do."}
  walls:
    points: 10
    curve: {80: 74}
    behaviours:
      left-wall: {share: 2.5, description: "The piece reaches the left wall and stops there."}
      right-wall: {share: 2.5, description: "The piece reaches the right wall and stops there."}
      turns-stay-inside: {share: 2.5, description: "A wall that stops the arrows stops a turn too."}
      turns-beside-walls: {share: 1.5, description: "Turns work as close to a wall as the arrows do."}
      refused-keys: {share: 1, description: "A key that is refused changes nothing."}
  pile:
    points: 20
    curve: {80: 74}
    behaviours:
      freezes: {share: 2, description: "A piece that lands stays in the pile."}
      stacks: {share: 2.5, description: "Pieces land on top of the pile."}
      lands-exactly: {share: 4, description: "A piece lands just when any of its bricks is held."}
      pile-blocks-moves: {share: 4, description: "No arrow pushes the piece into the pile."}
      pile-blocks-turns: {share: 4, description: "No turn puts the piece into the pile."}
      floor-blocks-turns: {share: 1.5, description: "No turn takes a brick below the floor."}
      keys-beside-the-pile: {share: 2, description: "Keys still work beside the pile and under it."}
  rows:
    points: 20
    curve: {80: 74}
    behaviours:
      full-row: {share: 4, description: "A full row is deleted when the piece lands."}
      shift-down: {share: 4.5, description: "The bricks above a deleted row move down."}
      raised-row: {share: 2.5, description: "A higher full row goes, and the rows below it stay."}
      gaps-stay: {share: 3.5, description: "Only full rows are deleted."}
      rows-together: {share: 3, description: "Several full rows are deleted at once."}
      rows-apart: {share: 2.5, description: "Full rows with a row between them go correctly."}
  game-over:
    points: 10
    curve: {80: 74}
    behaviours:
      game-ends: {share: 5, description: "The game ends when the pile reaches the top."}
      plays-to-the-top: {share: 3, description: "The game goes on until the pile is near the top."}
      top-row-allowed: {share: 2, description: "A piece may land in the top row."}
  # The handout names no shapes beyond the seven, so these earn nothing.
  extra-shapes: {points: 0}
  rulings: {points: 0}

# The handout says neither where the score is shown nor what a row is worth.
manual:
  score: {points: 10, description: The score counts the bricks that have landed. Any bonus for rows is allowed.}

# The handout asks for the design recipe, which has tests, but gives them no points. So staff are only shown what is found.
source:
  notes-on-tests: {own_tests: true, min_coverage: 100%, evidence_only: true}
