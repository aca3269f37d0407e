description: A duck let go at 190, 430 flies off with velocity 40, -120.
behaviours: [mouse-launch, mouse-blocks]
