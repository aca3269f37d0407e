description: Marching blocks next to each other move together, one square per shift.
hint: Take care not to move a block twice, or onto one that has not moved yet.
