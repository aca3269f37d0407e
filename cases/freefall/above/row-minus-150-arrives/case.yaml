description: A line at row -150 appears on shift 150, while single stones are shot to keep the game going.
behaviours: [far-above]
