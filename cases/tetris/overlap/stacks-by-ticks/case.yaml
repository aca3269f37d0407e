description: A falling piece stops on top of the one before.
behaviours: [rests-on-blocks]
options:
  pieces: O
