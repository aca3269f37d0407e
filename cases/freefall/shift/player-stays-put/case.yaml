description: A shift leaves the player in place, and a move leaves the stones in place.
behaviours: [falls]
