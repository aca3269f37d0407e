description: A move each way leaves the piece where it was.
seed: 38
