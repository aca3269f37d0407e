description: A line that would end in column 15 is ignored completely.
hint: Check that the whole line fits before placing any of its stones.
