description: With the lantern, the treasure and a wall at distance 6 are drawn, and walls at distance 7 are not.
options: {dark: true}
behaviours: [lantern-widens, sight-of-6]
