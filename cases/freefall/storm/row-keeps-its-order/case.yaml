description: Stone, TNT and marching blocks all slide, keeping their values and their order.
behaviours: [storm-left]
