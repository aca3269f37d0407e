description: Each tick steps the launch once, and keeps the blocks.
hint: step-game gives a whole game, with the new launch and the same blocks.
