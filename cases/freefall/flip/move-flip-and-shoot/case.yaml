description: A flip leaves the player in place, and the next shot hits the flipped map.
behaviours: [after-flip]
