description: A wall can start at any pixel, not only at multiples of 30.
behaviours: [wall-start, wall-colour]
