description: A player going up stops at a wall, and the wall stays.
hint: Look at the cell ahead before you move.
