description: A duck that passes the right edge is waiting again, and does not smash the block there.
hint: After step-launch, the launch may be false.
