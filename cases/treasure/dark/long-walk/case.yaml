description: With the lantern in hand, the lit area follows a long walk among pillars.
options: {dark: true}
behaviours: [sight-of-6, lantern-goes]
