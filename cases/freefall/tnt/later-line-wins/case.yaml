description: Where stone and TNT are placed on the same square, the later line decides what it holds.
behaviours: [explodes]
