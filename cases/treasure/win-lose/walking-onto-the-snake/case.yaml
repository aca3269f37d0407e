description: The snake's one way out of a dead end puts it next to the player, who walks onto it and loses.
behaviours: [loss, right-message]
