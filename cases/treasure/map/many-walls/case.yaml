description: A large map holds 234 walls.
behaviours: [other-sizes]
