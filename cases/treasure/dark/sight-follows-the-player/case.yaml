description: The lit area moves with the player, and cells left behind go dark again.
options: {dark: true}
behaviours: [sight-of-3, dots]
