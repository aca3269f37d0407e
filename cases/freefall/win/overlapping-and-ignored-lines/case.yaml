description: A square given twice and a line off the map leave just one stone to shoot for the win.
hint: Decide from what is on the map, not from how many stones the input listed.
