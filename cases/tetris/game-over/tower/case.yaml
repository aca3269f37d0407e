description: Ten Os reach the top. The eleventh does not fit, and the game starts anew.
behaviours: [tops-out]
options:
  pieces: O
