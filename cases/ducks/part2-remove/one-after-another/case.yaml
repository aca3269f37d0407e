description: Blocks can go from anywhere in the list, and the rest keep their colours.
