description: Seven steps of 40/28 reach the left edge of the block exactly, and that touches it.
