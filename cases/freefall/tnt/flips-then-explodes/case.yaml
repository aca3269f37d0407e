description: TNT keeps its value in a flip and explodes from its new position.
behaviours: [explodes]
