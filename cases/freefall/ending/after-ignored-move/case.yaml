description: The program stops when the input ends after a move that changes nothing.
behaviours: [end-of-input]
