description: A lantern that was put back can be taken, and put back, again.
behaviours: [lantern-returns]
