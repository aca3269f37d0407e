description: The snake's one way out of a dead end puts it next to the player, who walks onto it and loses.
hint: Check for a loss after the player moves, too.
