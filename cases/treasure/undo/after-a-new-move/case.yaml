description: Moves that were undone are forgotten, so later undos follow the new path.
hint: Remove the node that you restore, and do not save a node for `u` itself.
