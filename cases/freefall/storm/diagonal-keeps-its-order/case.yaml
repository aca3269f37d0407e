description: Different blocks on one diagonal stack up in their original order.
behaviours: [storm-top-right]
