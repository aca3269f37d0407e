description: A square given twice and a line off the map leave just one stone to shoot for the win.
behaviours: [wins]
