description: Lines very far outside the map are ignored, and the program does not crash.
hint: Check the row and the column before using them as array indexes.
