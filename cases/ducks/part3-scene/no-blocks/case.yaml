description: With no blocks, the result is the scene that was given.
hint: The base case is the scene argument, not a new empty scene.
