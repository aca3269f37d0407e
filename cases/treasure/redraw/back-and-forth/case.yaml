description: A board is drawn even when the player returns to a cell visited before.
behaviours: [reprints, clears, no-trail]
