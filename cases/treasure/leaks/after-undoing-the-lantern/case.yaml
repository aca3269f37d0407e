description: The move that took the lantern is freed when it is undone.
hint: Every way through the undo must free the node that it takes off the list.
