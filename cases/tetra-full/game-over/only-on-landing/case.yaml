description: A piece above a full-height pile can still be steered to safety.
options:
  pieces: O
