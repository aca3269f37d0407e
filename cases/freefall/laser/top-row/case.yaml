description: The laser reaches a stone in row 0.
hint: Make sure that the loop includes row 0.
