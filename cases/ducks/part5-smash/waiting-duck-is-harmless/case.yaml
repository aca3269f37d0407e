description: A waiting duck does not smash the block at its rest point.
hint: Only a flying duck smashes.
