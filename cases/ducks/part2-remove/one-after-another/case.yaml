description: Blocks can go from anywhere in the list, and the rest keep their colours.
behaviours: [remove-inside, remove-no-others]
