description: TNT that lands on the same square as a marching block is destroyed without exploding.
behaviours: [collisions]
