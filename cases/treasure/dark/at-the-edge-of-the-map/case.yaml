description: Near a corner, the lit area is cut off by the border and does not wrap round.
hint: Do not write dots outside the map.
options: {dark: true}
