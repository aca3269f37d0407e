description: Of a wall in the air, only the lowest block moves at first. The others follow one drop apart.
behaviours: [drop-support]
