description: Blocks side by side at the same y touch, but both fall.
behaviours: [drop-freely]
