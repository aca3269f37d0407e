description: A walk round a square leaves one player and one snake on every board.
behaviours: [reprints, clears, no-trail]
