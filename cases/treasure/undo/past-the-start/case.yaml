description: Once every move is undone, more undos do nothing.
hint: Removing the last node must leave a valid empty list.
