description: Each tick drops the blocks once, even while the duck waits.
behaviours: [play-at-rest]
