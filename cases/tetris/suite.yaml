format: 1
game: tetris

# The points are the lab's percentages. A case outside the bonus groups and `rulings`
# uses no bonus event, setting or line, so the core alone earns all 100.
# Work that ignores the lab's procedures loses 5% of its mark: with --adjust, multiply its total by 0.95.
groups:
  gravity:
    points: 15
    behaviours:
      frames: {share: 1, description: Prints each frame exactly as the protocol says}
      falls: {share: 4, description: Moves the piece down one row at each tick}
      suspends: {share: 3, description: "Turns gravity off with `up`"}
      restores: {share: 2, description: "Turns gravity on again with `down`"}
      drops: {share: 3, description: "Drops the piece with `down`"}
      end-of-input: {share: 2, description: Stops cleanly when the input runs out}
  objects:
    points: 10
    behaviours:
      shapes: {share: 4, description: Starts each of the seven pieces in its place}
      lands: {share: 4, description: "Stores a piece that lands, and brings the next"}
      random-pieces: {share: 2, description: Draws the random pieces from the seed}
  overlap:
    points: 20
    behaviours:
      pile: {share: 2, description: "Starts with the stored blocks of the `pile` lines"}
      rests-on-blocks: {share: 8, description: Stops a falling piece on stored blocks}
      blocked-move: {share: 6, description: Refuses a move onto a stored block}
      blocked-turn: {share: 4, description: Refuses only a turn that ends on a stored block}
  walls:
    points: 20
    behaviours:
      moves: {share: 4, description: Moves the piece left and right}
      side-walls: {share: 6, description: "Moves the piece up to each wall, and no further"}
      turns: {share: 5, description: Turns each piece clockwise in its box}
      turn-at-wall: {share: 5, description: Refuses a turn that would leave the grid}
  score:
    points: 20
    behaviours:
      clears: {share: 7, description: "Clears a full row, and no other"}
      many-rows: {share: 4, description: Clears several rows at once}
      scores: {share: 4, description: Scores 1 for each row}
      settles: {share: 5, description: Lets joined blocks fall as far as they can}
  game-over:
    points: 10
    behaviours:
      tops-out: {share: 5, description: "Says `game over` when a new piece does not fit"}
      not-too-soon: {share: 1, description: Plays on while the new piece fits}
      new-game: {share: 4, description: Starts a new game with an empty grid and score 0}
  size:
    points: 5
    behaviours:
      size-shown: {share: 1, description: Shows the block size and the canvas}
      size-buttons: {share: 4, description: "Changes the size by 5, within 10 to 30"}
  mountains:
    points: 2
    bonus: true
    behaviours:
      first-mountains: {share: 1.5, description: Raises the mountains from the seed}
      later-mountains: {share: 0.5, description: Raises new mountains for each new game}
  levels:
    points: 3
    bonus: true
    behaviours:
      level-buttons: {share: 1, description: Changes the level with the buttons}
      speed: {share: 1, description: Makes ticks at the speed of the level}
      level-rises: {share: 0.5, description: Raises the level at every tenth row of a game}
      multiplier: {share: 0.5, description: Multiplies the score by the level when asked}
  effects:
    points: 3
    bonus: true
    behaviours:
      shake: {share: 1.5, description: Shakes when a piece lands}
      explosion: {share: 1.5, description: Names the rows that explode}
  next:
    points: 2
    bonus: true
    behaviours:
      names-next: {share: 1, description: Names the next piece}
      next-comes: {share: 1, description: Brings the piece that it named}
  # What the protocol defines and the lab does not ask for.
  rulings: {points: 0}

# A crash or a loop after the last right frame costs this behaviour and nothing else.
unclean_end: {group: gravity, behaviour: end-of-input}
