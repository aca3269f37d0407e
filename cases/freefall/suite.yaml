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
#
# `place` has the course's curve: 18 of 20 tests earned 96%, and 5 of 8 earned 82%. The smaller
# groups have it at half strength, since their shares already keep most of the line for a
# feature that mostly works. Each curve starts above what a program without
# the feature gets by changing nothing.
groups:
  # Stage 1
  place:
    points: 43
    curve: {15: 0, 62.5: 82, 90: 96}
    behaviours:
      prompts: {share: 2, description: Prints the two prompts word for word}
      layout: {share: 2, description: "Prints the map in the starter code's form"}
      only-boards: {share: 2, description: Prints nothing else beside the maps}
      position: {share: 4, description: Places a stone at its row and column}
      length: {share: 6, description: Gives each line its length}
      many-lines: {share: 3, description: "Places many lines, overlapping ones too"}
      last-column: {share: 3, description: Places a line that ends in the last column}
      other-edges: {share: 2, description: Places lines along the other three edges}
      past-right: {share: 5, description: Ignores a line that runs past the right edge}
      past-left: {share: 4, description: Ignores a line that starts left of the map}
      past-bottom: {share: 4, description: Ignores a line below the map}
      past-top: {share: 3, description: Does not show a line in a negative row}
      far-outside: {share: 1, description: Ignores lines that are far too long or far away}
      after-ignored: {share: 2, description: Places the lines that follow an ignored one}
  ending:
    points: 2
    behaviours:
      end-of-input: {share: 2, description: Stops cleanly when the input runs out}
  move:
    points: 10
    curve: &flatter {20: 0, 62.5: 72, 90: 93}
    behaviours:
      steps: {share: 2.75, description: Moves the player one column left or right}
      left-edge: {share: 2.25, description: Keeps the player on the map at the left edge}
      right-edge: {share: 2.25, description: Keeps the player on the map at the right edge}
      invalid-direction: {share: 2, description: Ignores a direction other than -1 and 1}
      ignored-moves: {share: 0.75, description: Prints just the map after a move that is ignored}
  laser:
    points: 10
    curve: *flatter
    behaviours:
      destroys: {share: 2.5, description: Destroys the stones above the player}
      nearest-three: {share: 2.5, description: Destroys the nearest three stones and no more}
      gaps: {share: 2, description: Shoots across gaps between stones}
      end-rows: {share: 1.5, description: Reaches the bottom row and the top row}
      any-column: {share: 1.5, description: Fires in whichever column the player is in}
  # Stage 2
  shift:
    points: 4
    curve: *flatter
    behaviours:
      falls: {share: 1.75, description: Moves every block down one row}
      top-row: {share: 1.25, description: Moves the top row down and leaves it empty}
      whole-map: {share: 1, description: Shifts the edge columns and the lowest rows too}
  win:
    points: 3
    curve: *flatter
    behaviours:
      wins: {share: 0.75, description: Announces a win when a shot empties the map}
      no-early-win: {share: 1, description: Announces no win while a stone is left}
      win-message: {share: 0.75, description: "Prints the map and then `Game Won!`"}
      win-stops: {share: 0.5, description: Ends after a win}
  lose:
    points: 3
    curve: *flatter
    behaviours:
      loses: {share: 0.75, description: Announces a loss when the bottom row is shifted}
      no-early-loss: {share: 0.75, description: Lets blocks reach the bottom row safely}
      map-kept: {share: 0.5, description: Leaves the map unchanged when the game is lost}
      loss-message: {share: 0.5, description: "Prints the map and then `Game Lost!`"}
      loss-stops: {share: 0.5, description: Ends after a loss}
  # Stage 3
  flip:
    points: 5
    curve: *flatter
    behaviours:
      turns-over: {share: 0.75, description: Moves the blocks when asked to flip}
      mirror: {share: 1.75, description: Swaps each row with its mirror image}
      flip-once: {share: 2, description: Flips only once in a game}
      after-flip: {share: 0.5, description: Plays on as usual after a flip}
  tnt:
    points: 5
    curve: *flatter
    behaviours:
      explodes: {share: 0.75, description: Sets off TNT that the laser hits}
      radius: {share: 2, description: Empties exactly the squares inside the circle}
      reach: {share: 0.75, description: "Reaches TNT behind up to two stones, then stops"}
      no-chain: {share: 0.5, description: Removes other TNT without setting it off}
      tnt-is-a-block: {share: 1, description: Counts TNT when it looks for a win or a loss}
  # Stage 4
  marching:
    points: 5
    curve: *flatter
    behaviours:
      marches: {share: 0.75, description: Moves marching blocks sideways}
      pattern: {share: 1.25, description: "Follows down, right, down, left from the start"}
      side-edges: {share: 1.25, description: Holds and merges marching blocks at an edge}
      collisions: {share: 1.25, description: Keeps the marching block when two blocks meet}
      like-stone: {share: 0.5, description: "Treats them as stone in shots, wins and losses"}
  above:
    points: 5
    curve: *flatter
    behaviours:
      arrives: {share: 1.5, description: "Brings blocks in from above, one row per shift"}
      far-above: {share: 0.75, description: "Keeps lines up to row -150, and no higher"}
      placed-above: {share: 0.5, description: Places lines above the map by the usual rules}
      out-of-reach: {share: 0.5, description: Keeps shots and flips to the map itself}
      win-below: {share: 0.75, description: Announces a win while blocks wait above the map}
      marchers-enter: {share: 1, description: Lets marching blocks march once they have entered}
  storm:
    points: 5
    curve: *flatter
    behaviours:
      blows: {share: 0.25, description: Moves the blocks in a storm}
      storm-left: {share: 0.65, description: Slides all blocks to the left}
      storm-top-left: {share: 0.9, description: Slides all blocks to the top left}
      storm-top-right: {share: 0.9, description: Slides all blocks to the top right}
      storm-right: {share: 0.65, description: Slides all blocks to the right}
      storm-once: {share: 0.75, description: Allows only one storm in a game}
      storm-ignored: {share: 0.25, description: Changes nothing on an invalid direction}
      storm-invalid: {share: 0.65, description: Uses up the storm on an invalid direction}

scale: 80
manual:
  style: {points: 20, description: "Readable code, with clear names and comments."}

# Each hour lowers the highest possible mark, style included. --deadline says from when.
late: {cap: 1 per hour}
