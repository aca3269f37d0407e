description: The lower of two blocks in the air falls, though it touches the upper one.
hint: Only a block with a greater y holds another up.
