description: After a move right, the shot goes up column 8.
