description: The duck arrives half a pixel under a block, which drops onto it and is smashed.
behaviours: [play-order]
