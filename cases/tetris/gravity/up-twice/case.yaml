description: A second `up` leaves gravity off.
hint: "`up` is not a toggle."
options:
  pieces: O
