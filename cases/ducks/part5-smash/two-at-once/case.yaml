description: Both of two overlapping blocks go when the duck is inside both.
behaviours: [smash-hit]
