description: A flip sends a line from row 3 to row 11 and keeps its columns.
hint: The row and its mirror image add up to 14, not 15.
