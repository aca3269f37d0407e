description: A snake in a small room with the lantern never steps onto it.
seed: 10
behaviours: [avoids-items]
