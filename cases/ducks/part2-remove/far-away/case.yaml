description: A point that touches nothing leaves every block as it was.
hint: Keep the blocks that do not touch the point.
