description: A shot up a column that is already clear changes nothing, and the map is still printed.
behaviours: [destroys]
