description: A falling piece stops on top of the one before.
options:
  pieces: O
