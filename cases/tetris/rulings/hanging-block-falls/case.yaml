description: A block that hung under the cleared row falls too.
options:
  pieces: I
