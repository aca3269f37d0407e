description: A bar of five stays between the walls.
options:
  shapes: "B=#####"
  pieces: B
