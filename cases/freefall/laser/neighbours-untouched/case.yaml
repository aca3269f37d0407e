description: A shot cuts through lines of stone and leaves the squares on either side alone.
behaviours: [destroys]
