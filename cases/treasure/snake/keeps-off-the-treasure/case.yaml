description: A snake in a small room with the treasure never steps onto it.
seed: 9
behaviours: [avoids-items]
