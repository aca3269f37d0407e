description: The piece that falls into view is one of the seven shapes.
seed: 34
