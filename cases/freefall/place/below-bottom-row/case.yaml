description: Lines in row 15 or further down are ignored.
behaviours: [past-bottom]
