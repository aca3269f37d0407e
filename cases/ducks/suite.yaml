format: 1
game: ducks
# For each call of a function, over and above what Racket itself needs; and for loading the file.
limits: {cpu: 2s, memory: 256MiB}
build_limits: {cpu: 30s}

# The handout gives no marks, so each of its seven parts is worth the same.
# Cases named handout-* use the figures of the Utah CS 1410 handouts.
groups:
  part1-generate: {points: 10}  # gen-blocks
  part2-remove: {points: 10}    # remove-blocks
  part3-scene: {points: 10}     # add-blocks-to-scene
  part4-game: {points: 10}      # game-scene, mouse-game and step-game, on blocks that neither fall nor are hit
  part5-smash: {points: 10}     # step-game, on blocks that do not fall
  part6-drop: {points: 10}      # drop-blocks
  part7-play: {points: 10}      # step-game, whole
  # The launch, which was marked in the earlier homework. A fault in it is only pointed out.
  earlier-homework: {points: 0}
  # Corners that a student could fairly read another way.
  rulings: {points: 0}
