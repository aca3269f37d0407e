description: A player who walks up a dead end towards the snake is bitten as soon as they are side by side.
hint: Test for a bite after the player moves, and before any random step.
