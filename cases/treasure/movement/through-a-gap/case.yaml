description: A player who is stopped by a wall can still go through a gap in it.
behaviours: [four-keys, stops-at-walls]
