description: A block is a 30 by 30 square with its top left corner at its position.
hint: place-image places the centre of an image, so add 15 to x and y.
