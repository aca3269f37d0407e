description: A lower block that touches at just a corner holds a block up.
behaviours: [drop-sides]
