description: Lines with a negative row do not appear on the starting map.
behaviours: [past-top]
