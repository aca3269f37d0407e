description: In open space the Z piece turns clockwise in its box, and four turns bring it back.
options:
  pieces: Z
