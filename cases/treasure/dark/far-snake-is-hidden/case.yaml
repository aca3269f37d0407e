description: A snake out of sight is not drawn, even as it moves.
options: {dark: true}
behaviours: [hides]
