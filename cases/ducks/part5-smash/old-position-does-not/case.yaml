description: The duck is inside the block before the tick and outside it after, so the block stays.
behaviours: [smash-after-step]
