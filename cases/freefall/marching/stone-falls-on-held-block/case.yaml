description: A marching block held at the edge survives a stone that falls onto it.
behaviours: [collisions]
