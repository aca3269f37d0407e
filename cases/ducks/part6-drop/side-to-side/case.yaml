description: A lower block that touches only at the side holds a block up.
behaviours: [drop-sides]
