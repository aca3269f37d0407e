description: Undoing a later visit to the lantern's cell does not bring the lantern back.
behaviours: [lantern-returns]
