description: The blocks above and below a removed one stay where they were.
behaviours: [remove-inside, remove-no-others]
