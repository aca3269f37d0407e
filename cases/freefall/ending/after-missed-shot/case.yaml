description: The program stops when the input ends after a shot up an empty column.
behaviours: [end-of-input]
