description: The player goes left onto the treasure and wins, with no need of the lantern.
behaviours: [win, right-message]
