description: The duck arrives half a pixel under a block, which drops onto it and is smashed.
hint: Drop first, and then smash.
