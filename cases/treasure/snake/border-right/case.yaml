description: A snake in the last column never steps onto the border.
hint: Check that a cell is on the map before you look at what it holds.
seed: 7
