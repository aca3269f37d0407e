description: Only drag and button-up affect a dragged duck.
behaviours: [mouse-launch]
