description: The moves that were undone are freed too.
hint: When an undo takes a node off the list, free the node and what it holds.
