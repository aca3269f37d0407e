description: Everything that was allocated is freed after a win.
hint: Free the rows of the map, the map itself, and each node of the undo list with what it holds.
