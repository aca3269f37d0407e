format: 1
game: tetris-web

# How long one script, handler or frame of the page may run.
limits: {cpu: 3s}

# Pages are marked with no network. If students load a library from another site, save a copy
# beside this file and list it, as in   libraries: {"*/gl-matrix*.js": gl-matrix.js}

# The points are the lab's percentages. Each behaviour has one case, and all are
# judged from one session in the browser.
# Work that ignores the lab's procedures loses 5% of its mark: with --adjust, multiply its total by 0.95.
groups:
  gravity:
    points: 15
    behaviours:
      falls: {share: 4, description: "The piece falls by itself."}
      playable: {share: 2, description: "It falls neither too fast nor too slowly."}
      steady: {share: 1, description: "It falls at a constant speed."}
      suspends: {share: 3, description: "The up key turns gravity off."}
      restores: {share: 2, description: "With gravity off, the down key turns it on again."}
      drops: {share: 3, description: "With gravity on, the down key drops the piece."}
  objects:
    points: 10
    behaviours:
      lands: {share: 4, description: "When a piece lands, a new one comes at the top."}
      several-shapes: {share: 2, description: "There is more than one shape."}
      seven-shapes: {share: 2, description: "All seven tetrominoes come."}
      random-pieces: {share: 2, description: "The pieces come in no fixed order."}
  overlap:
    points: 20
    behaviours:
      stores: {share: 4, description: "A piece that has landed stays on the board."}
      rests-on-blocks: {share: 6, description: "A falling piece stops on stored blocks."}
      blocked-move: {share: 6, description: "A piece cannot move onto a stored block."}
      blocked-turn: {share: 4, description: "A piece cannot turn onto a stored block."}
  walls:
    points: 20
    behaviours:
      moves: {share: 4, description: "A piece moves left and right where there is room."}
      left-wall: {share: 5, description: "The left wall stops a move."}
      right-wall: {share: 5, description: "The right wall stops a move."}
      turn-at-wall: {share: 6, description: "A turn never takes a piece out of the board."}
  score:
    points: 20
    behaviours:
      clears: {share: 7, description: "A full row is cleared, and no other."}
      many-rows: {share: 3, description: "Several full rows are cleared at once."}
      settles: {share: 4, description: "The blocks above a cleared row move down."}
      scores: {share: 4, description: "A score is shown, and rises when a row is cleared."}
      counts-rows: {share: 2, description: "It is the number of rows, or that times the level."}
  game-over:
    points: 10
    behaviours:
      tops-out: {share: 3, description: "The game ends when the blocks reach the top."}
      not-too-soon: {share: 1, description: "It goes on while there is room."}
      new-game: {share: 4, description: "A new game then starts."}
      score-resets: {share: 2, description: "The new game does not keep the old score."}
  size:
    points: 5
    behaviours:
      bigger: {share: 2.5, description: "The blocks can be made bigger."}
      smaller: {share: 2.5, description: "The blocks can be made smaller."}
  mountains:
    points: 2
    bonus: true
    behaviours:
      first-mountains: {share: 1.5, description: "The game starts with random blocks at the bottom."}
      later-mountains: {share: 0.5, description: "So does the game after a game over."}
  levels:
    points: 3
    bonus: true
    behaviours:
      faster: {share: 1.5, description: "The pieces can be made to fall faster."}
      slower: {share: 1.5, description: "The pieces can be made to fall more slowly."}
  effects:
    points: 3
    bonus: true
    behaviours:
      effect: {share: 3, description: "A landing or a cleared row has an effect, such as a shake."}
  next:
    points: 2
    bonus: true
    behaviours:
      shows-next: {share: 2, description: "The next piece is shown beside the board."}

# It has no points of its own. To reward what it finds, raise a bonus group with --adjust.
manual:
  other-extras:
    points: 0
    description: "Extras that playmark cannot see: sounds, other effects, and a level that rises by itself."
