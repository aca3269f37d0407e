description: Of a wall in the air, only the lowest block moves at first. The others follow one drop apart.
hint: Judge every block against the list as it was before any of them moved.
