description: Blocks above the map keep their values, and the later of two overlapping lines wins.
behaviours: [placed-above]
