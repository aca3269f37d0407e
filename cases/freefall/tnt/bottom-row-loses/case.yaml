description: TNT that a blast leaves in the bottom row loses the game on the next shift.
behaviours: [tnt-is-a-block]
