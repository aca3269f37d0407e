description: A line that starts in column 0 is placed.
