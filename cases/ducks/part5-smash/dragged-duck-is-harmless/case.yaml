description: A duck that is held inside a block does not smash it.
hint: A dragged launch is a posn, but it is not a flying duck.
