description: A second `up` leaves gravity off.
behaviours: [suspends]
options:
  pieces: O
