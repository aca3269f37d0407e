description: A tick does not move a dragged duck.
