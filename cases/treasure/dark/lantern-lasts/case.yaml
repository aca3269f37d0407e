description: Sight stays at 6 after the player leaves the lantern's cell, which is now empty.
options: {dark: true}
