description: Three turns one way are undone by a fourth, and are the same as one the other way.
seed: 50
