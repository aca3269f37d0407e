description: A move left from column 0 is ignored, so the next move right reaches column 1.
behaviours: [left-edge, ignored-moves]
