description: After a loss the program ends without acting on the remaining commands.
behaviours: [loss-stops]
