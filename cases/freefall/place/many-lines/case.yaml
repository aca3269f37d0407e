description: All twenty lines are placed, although the map has only fifteen rows.
behaviours: [many-lines]
