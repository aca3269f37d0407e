description: A block at 100, 200 does not touch 90, 190, and does touch 125, 225.
behaviours: [remove-inside, remove-no-others]
