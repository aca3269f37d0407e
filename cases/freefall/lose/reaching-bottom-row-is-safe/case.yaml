description: The shift that brings a stone into row 14 is safe, and the next one loses.
hint: Check the bottom row before the shift, not after it.
