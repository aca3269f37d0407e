description: The player goes down onto the treasure and wins, with no need of the lantern.
hint: Check for a win after every move.
