description: With four stones in one column, the game is won by the second shot and not the first.
behaviours: [wins]
