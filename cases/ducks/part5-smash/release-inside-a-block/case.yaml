description: Letting go inside a block smashes nothing until the next tick.
hint: mouse-game changes only the launch.
