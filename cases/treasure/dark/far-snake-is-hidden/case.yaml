description: A snake out of sight is not drawn, even as it moves.
hint: The range applies to the snake too.
options: {dark: true}
