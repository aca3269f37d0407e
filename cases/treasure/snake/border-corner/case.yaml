description: A snake in the top left corner has only three cells to choose from.
hint: Check that a cell is on the map before you look at what it holds.
seed: 6
