description: A lantern that has been taken no longer keeps the snake off its cell.
