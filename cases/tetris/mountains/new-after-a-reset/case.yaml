description: A new game gets new mountains.
hint: The piece that did not fit was drawn before the new mountains, and the one after it later.
seed: 4
options:
  height: 8
  mountains: true
