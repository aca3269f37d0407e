description: Each block is drawn in its own colour.
