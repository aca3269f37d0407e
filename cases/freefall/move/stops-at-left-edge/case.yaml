description: A move left from column 0 is ignored, so the next move right reaches column 1.
hint: The player's column must never go below 0, even if the P looks right when it does.
