description: The duck is outside the block before the tick and inside it after, so the block goes.
hint: Step the launch first, and use the new launch to remove blocks.
