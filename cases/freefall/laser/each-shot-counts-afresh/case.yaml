description: After a shot that found just one stone, a shot in the next column destroys exactly three.
behaviours: [nearest-three]
