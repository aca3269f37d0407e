description: The duck goes no further than 80 pixels from its rest, and is flung from there.
behaviours: [mouse-launch]
