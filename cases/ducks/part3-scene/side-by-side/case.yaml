description: Blocks 30 pixels apart meet with no gap and no overlap.
behaviours: [draw-all, draw-place]
