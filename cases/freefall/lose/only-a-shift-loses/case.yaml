description: With a stone in row 14, moving and shooting are safe, and only the shift loses.
behaviours: [loses]
