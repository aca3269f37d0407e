description: A marching block blown to the left edge keeps its pattern and is held there on the left step.
behaviours: [storm-left]
