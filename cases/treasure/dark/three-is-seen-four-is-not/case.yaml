description: The treasure and a wall at distance 3 are drawn. The lantern and a wall at distance 4 are not.
options: {dark: true}
behaviours: [hides, sight-of-3, shows-things]
