description: A blast wider than the map clears the first and last columns.
hint: Part of the circle is off the map; those squares must be left out.
