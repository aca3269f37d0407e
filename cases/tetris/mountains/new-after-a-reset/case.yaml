description: A new game gets new mountains.
behaviours: [later-mountains]
seed: 4
options:
  height: 8
  mountains: true
