description: Sight stays at 6 after the player leaves the lantern's cell, which is now empty.
options: {dark: true}
behaviours: [lantern-widens, sight-of-6, lantern-goes]
