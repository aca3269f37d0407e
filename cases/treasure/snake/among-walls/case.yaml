description: A snake among pillars never steps onto one.
hint: Test diagonal cells for walls too.
seed: 8
