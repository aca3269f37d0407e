description: The duck is outside the block before the tick and inside it after, so the block goes.
behaviours: [smash-after-step]
