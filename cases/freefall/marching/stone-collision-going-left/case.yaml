description: A marching block stepping left destroys a stone that lands on the same square.
behaviours: [collisions]
