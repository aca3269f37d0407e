description: The lines of this map end in CR LF, as those of the course's own maps do.
input: raw
behaviours: [cr-lf]
