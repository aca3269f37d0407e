description: TNT behind three stones is untouched by the first shot and explodes on the second.
hint: The laser is spent after three stones, whatever comes next.
