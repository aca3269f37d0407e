description: A loose block inside a C falls with it, and then on to its lower arm.
behaviours: [settles]
options:
  pieces: I
