description: A block goes on the tick that the centre of the duck enters it.
behaviours: [smash-hit]
