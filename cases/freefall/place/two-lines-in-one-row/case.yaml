description: Two lines can share a row, and the gap between them stays empty.
behaviours: [length]
