description: Stones still fall downwards after a flip, and a shift does not allow a second flip.
behaviours: [flip-once]
