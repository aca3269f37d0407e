description: A move right from column 14 is ignored, so the next move left reaches column 13.
hint: The last column is one less than the size of the map.
