description: A snake in the bottom row never steps onto the border.
hint: Check that a cell is on the map before you look at what it holds.
seed: 5
