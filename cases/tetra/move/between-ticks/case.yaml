description: A piece keeps its new column as it falls.
seed: 19
