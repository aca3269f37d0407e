format: 1
game: ducks
# For each call of a function, over and above what Racket itself needs; and for loading the file.
limits: {cpu: 2s, memory: 256MiB}
build_limits: {cpu: 30s}

# The handout gives no marks, so each of its seven parts is worth the same.
# Cases named handout-* use the figures of the Utah CS 1410 handouts.
groups:
  # gen-blocks
  part1-generate:
    points: 10
    behaviours:
      wall-count: {share: 2.5, description: "gen-blocks makes as many blocks as it is asked for."}
      wall-empty: {share: 1, description: "A wall of no blocks is the empty list."}
      wall-start: {share: 2.5, description: "The top block is at x, y."}
      wall-spacing: {share: 2.5, description: "Each block is 30 pixels below the last."}
      wall-colour: {share: 1.5, description: "Every block has the given colour."}
  # remove-blocks
  part2-remove:
    points: 10
    behaviours:
      remove-inside: {share: 3.5, description: "A block goes when the point is inside it."}
      remove-edges: {share: 2, description: "A point on an edge or a corner touches the block."}
      remove-several: {share: 1.5, description: "When the point is in several blocks, they all go."}
      remove-no-others: {share: 3, description: "The other blocks stay as they were."}
  # add-blocks-to-scene
  part3-scene:
    points: 10
    behaviours:
      draw-all: {share: 3.5, description: "Every block is drawn."}
      draw-place: {share: 3, description: "Each block fills the square at its position."}
      draw-colour: {share: 1.5, description: "Each block is drawn in its own colour."}
      draw-on-scene: {share: 2, description: "The rest of the given scene stays as it was."}
  # game-scene, mouse-game and step-game, on blocks that neither fall nor are hit
  part4-game:
    points: 10
    behaviours:
      scene-blocks: {share: 2, description: "game-scene shows the blocks."}
      scene-duck: {share: 1.5, description: "game-scene shows the duck where it is."}
      mouse-launch: {share: 2.5, description: "mouse-game picks up, drags and flings the duck."}
      mouse-blocks: {share: 0.5, description: "mouse-game keeps the blocks."}
      tick-launch: {share: 2.5, description: "step-game steps the launch once."}
      tick-blocks: {share: 1, description: "step-game keeps a wall that nothing hits."}
  # step-game, on blocks that do not fall
  part5-smash:
    points: 10
    behaviours:
      smash-hit: {share: 4, description: "A block that the flying duck's centre touches goes."}
      smash-after-step: {share: 1.5, description: "The duck smashes where it is after the tick."}
      smash-no-others: {share: 2, description: "Blocks that the duck does not touch stay."}
      smash-in-flight: {share: 1.5, description: "A duck that is not flying smashes nothing."}
      smash-flies-on: {share: 1, description: "The duck flies on after a smash."}
  # drop-blocks
  part6-drop:
    points: 10
    behaviours:
      drop-falls: {share: 3, description: "A block in the air moves down by 1."}
      drop-ground: {share: 2, description: "A block stops on the ground."}
      drop-support: {share: 2.5, description: "A block that rests on another stays."}
      drop-sides: {share: 1, description: "A lower block holds another up by a side or a corner."}
      drop-freely: {share: 1.5, description: "Only a lower block that touches holds a block up."}
  # step-game, whole
  part7-play:
    points: 10
    behaviours:
      play-in-flight: {share: 4, description: "Each tick drops the blocks while the duck flies."}
      play-at-rest: {share: 3, description: "Each tick drops the blocks while the duck is not flying."}
      play-order: {share: 3, description: "A tick drops the blocks before it smashes."}
  # The launch, which was marked in the earlier homework. A fault in it is only pointed out.
  earlier-homework: {points: 0}
  # Corners that a student could fairly read another way.
  rulings: {points: 0}

# The handout asks for tests of each function, but gives them no points. So staff are only shown what is found.
source:
  notes-on-tests: {own_tests: true, min_coverage: 100%, evidence_only: true}
