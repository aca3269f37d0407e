description: A wall of no blocks is the empty list.
hint: 0 is a natural number, and is the base case.
