description: Undoing the move that took the lantern puts the lantern back, and not before.
behaviours: [lantern-returns]
