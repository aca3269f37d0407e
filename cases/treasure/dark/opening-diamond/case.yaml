description: Built with `make DARK=1`, the game shows dots up to 3 cells from the player, and spaces beyond.
options: {dark: true}
behaviours: [hides, sight-of-3, dots, ordinary-build]
