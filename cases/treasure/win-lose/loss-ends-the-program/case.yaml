description: After a loss, the program ends without reading more keys.
behaviours: [loss, right-message]
