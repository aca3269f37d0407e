description: Stones exactly 5 away from TNT of value 5 survive, and their nearer neighbours do not.
hint: The distance must be less than the radius; equal is not enough.
