description: A lower block that touches only at the side holds a block up.
hint: Check all four of the lower block's corners.
