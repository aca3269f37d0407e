description: A piece above a full-height pile can still be steered to safety.
rule: game-ends
behaviours: [game-ends, plays-to-the-top]
options:
  pieces: O
