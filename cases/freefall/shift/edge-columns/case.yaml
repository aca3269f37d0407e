description: Stones in the first and last columns move down too.
behaviours: [whole-map]
