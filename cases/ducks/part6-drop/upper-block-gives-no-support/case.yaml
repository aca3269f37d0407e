description: The lower of two blocks in the air falls, though it touches the upper one.
behaviours: [drop-freely]
