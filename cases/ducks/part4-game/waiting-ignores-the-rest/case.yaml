description: Only button-down affects a waiting duck.
behaviours: [mouse-launch]
