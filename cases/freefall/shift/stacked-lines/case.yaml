description: Lines that sit on top of each other keep their shape as they move.
behaviours: [falls]
