description: On the move that takes the lantern, sight grows to 6.
options: {dark: true}
behaviours: [lantern-widens, sight-of-6, lantern-goes]
