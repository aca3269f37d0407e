description: A block is held up by one that is earlier in the list, and by one that is later.
hint: Check each block against the whole list, not just the rest of it.
