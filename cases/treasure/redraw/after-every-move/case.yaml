description: Each of five moves is followed by its own board.
behaviours: [reprints, clears, no-trail]
