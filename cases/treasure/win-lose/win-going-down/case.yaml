description: The player goes down onto the treasure and wins, with no need of the lantern.
behaviours: [win, right-message]
