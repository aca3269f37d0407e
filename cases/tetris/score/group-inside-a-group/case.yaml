description: A loose block inside a C falls with it, and then on to its lower arm.
hint: A group rests only on the floor or on a group that is resting.
options:
  pieces: I
