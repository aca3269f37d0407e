description: The treasure, the lantern and a wall appear as the player nears them, and vanish again.
options: {dark: true}
behaviours: [hides, shows-things]
