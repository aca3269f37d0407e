description: No press of `a` takes a brick through the right wall, whichever way up the piece is.
hint: Turn a copy of the piece, and keep it only if all its bricks are inside.
seed: 133
