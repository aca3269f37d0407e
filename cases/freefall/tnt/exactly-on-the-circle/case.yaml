description: Stones exactly 5 away from TNT of value 5 survive, and their nearer neighbours do not.
behaviours: [radius]
