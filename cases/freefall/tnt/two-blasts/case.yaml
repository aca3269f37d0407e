description: Two TNT blocks in one column explode on separate shots, each with its own radius.
behaviours: [explodes]
