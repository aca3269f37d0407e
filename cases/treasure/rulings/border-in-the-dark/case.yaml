description: The whole border is drawn in the dark, however far away it is.
options: {dark: true}
