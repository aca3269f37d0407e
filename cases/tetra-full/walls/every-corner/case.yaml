description: Each shape, each way up, is turned with each key beside each wall.
rule: walls-sweep
behaviours: [turns-stay-inside, turns-beside-walls, refused-keys]
points: 24
seed: 142
