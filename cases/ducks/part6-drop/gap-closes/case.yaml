description: Three blocks come down 5 pixels, spread out on the way, and close up into a wall again.
behaviours: [drop-falls]
