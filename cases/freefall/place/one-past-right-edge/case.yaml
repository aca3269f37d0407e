description: A line that would end in column 15 is ignored completely.
behaviours: [past-right]
