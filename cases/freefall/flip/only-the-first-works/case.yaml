description: The first flip works, and the second and third just print the map again.
behaviours: [flip-once]
