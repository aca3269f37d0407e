description: Pressing the button starts to drag a waiting duck, and keeps the blocks.
behaviours: [mouse-launch, mouse-blocks]
