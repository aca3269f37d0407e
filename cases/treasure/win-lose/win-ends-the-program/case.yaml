description: After a win, the program ends without reading more keys.
behaviours: [win, right-message]
