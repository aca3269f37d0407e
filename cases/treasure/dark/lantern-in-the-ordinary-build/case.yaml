description: Built with plain `make`, the whole map is drawn with no dots, and the lantern still disappears when it is taken.
behaviours: [lantern-goes]
