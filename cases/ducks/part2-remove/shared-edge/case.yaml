description: A point on the edge between two blocks removes both.
hint: Go on through the list after the first block that touches.
