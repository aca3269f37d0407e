description: A dragged duck follows the mouse.
behaviours: [mouse-launch, mouse-blocks]
