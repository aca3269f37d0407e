description: A duck so fast that no tick finds it inside the block leaves the block alone.
behaviours: [smash-no-others]
