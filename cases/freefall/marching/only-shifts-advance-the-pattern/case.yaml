description: Moves and shots between shifts do not change which marching step comes next.
behaviours: [pattern]
