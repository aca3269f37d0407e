description: A line starts at its column and runs to the right for its length.
hint: The third number is how many stones there are, not the column of the last one.
