description: Built with `make DARK=1`, the game shows dots up to 3 cells from the player, and spaces beyond.
hint: The distance is rows apart plus columns apart. The makefile must pass DARK on to the compiler.
options: {dark: true}
