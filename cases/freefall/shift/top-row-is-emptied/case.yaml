description: Stones in row 0 move down and leave the top row empty.
hint: Nothing is copied into row 0, so it has to be cleared.
