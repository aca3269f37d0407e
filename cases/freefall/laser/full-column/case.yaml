description: Five shots clear a full column, three stones at a time from the bottom.
hint: Every shot starts counting from zero again.
