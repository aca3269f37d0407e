description: A move right from column 14 is ignored, so the next move left reaches column 13.
behaviours: [right-edge, ignored-moves]
