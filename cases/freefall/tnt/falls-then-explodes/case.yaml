description: TNT keeps its value as it falls and explodes from its new position.
behaviours: [explodes]
