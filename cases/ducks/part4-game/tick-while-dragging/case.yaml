description: A tick does not move a dragged duck.
behaviours: [tick-launch, tick-blocks]
