description: The duck is inside the block before the tick and outside it after, so the block stays.
hint: Step the launch first, and use the new launch to remove blocks.
