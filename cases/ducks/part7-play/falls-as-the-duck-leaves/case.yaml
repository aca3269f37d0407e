description: Blocks drop on the tick that the duck leaves the scene, as on any other.
behaviours: [play-at-rest]
