description: After a flip, a shot still destroys only the three stones nearest the player.
behaviours: [after-flip]
