description: A block whose bottom edge is at 600 stays put.
hint: The bottom edge is 30 below the position.
