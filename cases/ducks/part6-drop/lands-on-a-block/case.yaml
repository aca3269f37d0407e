description: A block falls until it touches the block below.
behaviours: [drop-falls, drop-support]
