description: No mouse event affects a flying duck.
behaviours: [mouse-launch]
