description: Several moves against the left edge all do nothing, and the player can then walk away.
hint: The player's column must never go below 0, even if the P looks right when it does.
