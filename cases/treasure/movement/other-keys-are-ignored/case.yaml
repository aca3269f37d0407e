description: Keys that are not commands change nothing, and the game goes on.
hint: The snake moves only when the player does.
