description: In the dark, undoing the move that took the lantern brings sight back from 6 to 3.
hint: Work out the range from whether the lantern is taken.
options: {dark: true}
