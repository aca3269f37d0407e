description: The lit area moves with the player, and cells left behind go dark again.
hint: Work out what is visible each time you draw.
options: {dark: true}
