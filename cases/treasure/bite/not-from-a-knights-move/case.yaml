description: One row and two columns away, the player is safe.
hint: Both the rows and the columns must be at most 1 apart.
