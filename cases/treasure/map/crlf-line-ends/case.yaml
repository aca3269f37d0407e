description: The lines of this map end in CR LF, as those of the course's own maps do.
hint: "`fscanf` with `%d` skips both characters."
input: raw
