description: The first and last cells of the map are inside the border, not part of it.
hint: The size in the file does not count the border.
