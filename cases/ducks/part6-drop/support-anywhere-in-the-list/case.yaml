description: A block is held up by one that is earlier in the list, and by one that is later.
behaviours: [drop-support]
