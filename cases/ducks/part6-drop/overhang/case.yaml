description: A block that is only partly over another is held up, on either side.
behaviours: [drop-support]
