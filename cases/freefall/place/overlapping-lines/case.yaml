description: A square covered by more than one line holds one ordinary stone.
hint: A line stores its value in each square, whatever was there before.
