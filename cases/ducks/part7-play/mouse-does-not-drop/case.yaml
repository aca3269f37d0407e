description: Blocks drop on ticks, and not on mouse events.
behaviours: [play-at-rest]
