description: A shot that destroys a stone and then sets off TNT wins if the map is left empty.
behaviours: [reach]
