description: The duck arrives half a pixel inside the top of a block, which drops clear in time.
behaviours: [play-order]
