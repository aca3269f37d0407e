description: Falling, moving and turning score nothing.
seed: 96
