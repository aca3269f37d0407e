description: Two pieces go down the left wall, and the second lands on the first.
seed: 85
