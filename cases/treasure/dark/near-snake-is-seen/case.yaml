description: A snake within 3 cells is drawn, here behind a wall.
options: {dark: true}
behaviours: [shows-things]
