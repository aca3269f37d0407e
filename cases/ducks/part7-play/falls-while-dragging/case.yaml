description: Each tick drops the blocks once while the duck is dragged.
behaviours: [play-at-rest]
