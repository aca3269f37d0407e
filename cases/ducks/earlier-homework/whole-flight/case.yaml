description: A duck is pulled to the limit, flung, and flies until it leaves the scene.
