description: A diagonal storm stops blocks at row 0 and leaves those above the map alone.
behaviours: [storm-top-right]
