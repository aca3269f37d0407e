description: The program builds, shows a board, and is still running after a key.
behaviours: [first-board, first-key]
