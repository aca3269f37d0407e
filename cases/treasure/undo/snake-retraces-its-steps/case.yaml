description: A snake in the open goes back through the very cells that it came by.
hint: Store the snake's position; do not move it at random on `u`.
