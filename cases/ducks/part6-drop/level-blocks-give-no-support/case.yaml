description: Blocks side by side at the same y touch, but both fall.
hint: The other block needs a greater y. An equal one is not enough.
