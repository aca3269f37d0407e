description: Each of five moves is followed by its own board.
hint: Draw inside the loop that reads the keys.
