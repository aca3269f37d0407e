description: Undoing the move that took the lantern puts the lantern back, and not before.
hint: Store whether the lantern was still on the map.
