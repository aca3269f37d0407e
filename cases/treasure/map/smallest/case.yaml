description: The smallest map that the handout allows has 10 rows and 10 columns.
hint: Take the size from the first line of the file.
