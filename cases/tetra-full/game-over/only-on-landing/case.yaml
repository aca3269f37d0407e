description: A piece above a full-height pile can still be steered to safety.
behaviours: [game-ends, plays-to-the-top]
options:
  pieces: O
