description: Each tick drops the blocks once, even while the duck waits.
hint: Drop the blocks whatever the launch is.
