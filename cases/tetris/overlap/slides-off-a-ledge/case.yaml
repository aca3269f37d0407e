description: A piece that is moved off a ledge goes on falling.
behaviours: [rests-on-blocks]
options:
  pieces: O
