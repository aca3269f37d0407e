description: The four marching steps repeat for as long as shifts keep coming.
behaviours: [pattern]
