description: What is above a deleted row moves down one, and does not fall into holes.
hint: Shift the rows. Do not let bricks fall on their own.
options:
  pieces: I
