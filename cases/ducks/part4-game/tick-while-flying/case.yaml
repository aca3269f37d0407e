description: Each tick steps the launch once, and keeps the blocks.
behaviours: [tick-launch, tick-blocks]
