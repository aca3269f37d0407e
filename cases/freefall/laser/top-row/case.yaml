description: The laser reaches a stone in row 0.
behaviours: [end-rows]
