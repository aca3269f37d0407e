description: A bar of five stays between the walls.
rule: rulings
options:
  shapes: "B=#####"
  pieces: B
