description: Undoing a later visit to the lantern's cell does not bring the lantern back.
hint: Store whether the lantern was on the map, rather than testing where the player stands.
