description: Two pairs in opposite list orders fall in the same way.
behaviours: [drop-support]
