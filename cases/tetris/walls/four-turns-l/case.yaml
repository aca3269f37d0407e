description: In open space the L piece turns clockwise in its box, and four turns bring it back.
behaviours: [turns]
options:
  pieces: L
