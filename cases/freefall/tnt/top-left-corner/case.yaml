description: A blast in the top left corner does not wrap round to the other side of the map.
hint: Part of the circle is off the map; those squares must be left out.
