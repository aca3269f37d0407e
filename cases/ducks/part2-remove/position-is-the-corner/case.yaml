description: A block at 100, 200 does not touch 90, 190, and does touch 125, 225.
hint: A block's position is its top left corner, not its centre.
