description: A shot lands short of the wall, and the duck can be picked up again.
behaviours: [mouse-launch, tick-launch]
