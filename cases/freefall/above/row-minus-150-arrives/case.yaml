description: A line at row -150 appears on shift 150, while single stones are shot to keep the game going.
hint: Rows -1 to -150 are all valid, which makes 150 rows above the map.
