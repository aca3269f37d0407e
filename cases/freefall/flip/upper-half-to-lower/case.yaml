description: A flip sends a line from row 3 to row 11 and keeps its columns.
behaviours: [turns-over, mirror]
