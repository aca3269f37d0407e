description: A marching block stepping right destroys a stone that lands on the same square.
behaviours: [collisions]
