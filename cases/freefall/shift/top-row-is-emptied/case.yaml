description: Stones in row 0 move down and leave the top row empty.
behaviours: [top-row]
