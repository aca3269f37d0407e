description: In open space the O piece turns clockwise in its box, and four turns bring it back.
behaviours: [turns]
options:
  pieces: O
