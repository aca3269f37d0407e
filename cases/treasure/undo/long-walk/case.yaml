description: A walk of 24 moves can be undone all the way.
hint: The list has no fixed size.
