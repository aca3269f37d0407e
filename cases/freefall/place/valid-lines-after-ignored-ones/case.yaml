description: Valid lines are still placed after an ignored one.
hint: An ignored line still counts as one of the lines to read.
