description: After a win the program ends without acting on the remaining commands.
behaviours: [win-stops]
