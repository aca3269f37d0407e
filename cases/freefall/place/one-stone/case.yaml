description: A line of length 1 puts one stone at its row and column.
behaviours: [prompts, layout, position]
