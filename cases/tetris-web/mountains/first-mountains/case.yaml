description: The game starts with random blocks at the bottom.
rule: first-mountains
behaviours: [first-mountains]
