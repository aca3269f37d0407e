format: 1
game: treasure

# A case may take a few hundred keys, and a program may start a shell to clear
# the screen for each.
limits: {cpu: 3s, wall: 20s, output: 4MiB}

# A crash after the last right board costs this behaviour and no other. Ending
# properly is part of the handout's section on winning and losing.
unclean_end: {group: win-lose, behaviour: clean-end}

# One group for each line of the handout's rubric that running the program can
# show, with the handout's points. The referee judges the rule of that name.
# The curves make the first fault in a line cost more than its share, as it does
# with a tutor, however few of the cases show it.
groups:
  runs:
    points: 5
    behaviours:
      first-board: {share: 3, description: "It builds, starts and shows a board."}
      first-key: {share: 2, description: "It is still running after the first key."}
  arguments:
    points: 5
    behaviours:
      no-argument: {share: 1.5, description: "With no argument, it prints a message and ends."}
      too-many: {share: 1.5, description: "With two arguments, it prints a message and ends."}
      missing-file: {share: 2, description: "With a missing file, it prints a message and ends."}
  map:
    points: 10
    curve: {90: 83, 80: 70, 65: 57, 40: 38}
    behaviours:
      size: {share: 0.5, description: "The board has the rows and columns of the file."}
      other-sizes: {share: 1.5, description: "Maps of other sizes than 15 by 20 work too."}
      wall-cells: {share: 1.25, description: "The walls are where the file puts them."}
      player-start: {share: 1.25, description: "The player starts where the file says."}
      snake-start: {share: 1, description: "The snake starts where the file says."}
      item-cells: {share: 0.75, description: "The treasure and the lantern are where the file says."}
      one-of-each: {share: 1, description: "Each piece is drawn once."}
      wall-glyph: {share: 0.75, description: "A wall is drawn as the letter O."}
      other-glyphs: {share: 0.5, description: "The pieces and empty cells have the right characters."}
      border: {share: 0.5, description: "The map has a border of stars."}
      cr-lf: {share: 1, description: "A file with Windows line ends is read too."}
  redraw:
    points: 5
    curve: {98: 88, 90: 77, 70: 62, 40: 38}
    behaviours:
      reprints: {share: 1.5, description: "The map is printed again after each move."}
      clears: {share: 2.25, description: "The old map is cleared away first."}
      no-trail: {share: 1.25, description: "The player and the snake leave no trail."}
  movement:
    points: 5
    curve: {98: 88, 90: 77, 70: 62, 40: 38}
    behaviours:
      four-keys: {share: 1.25, description: "Each of w, a, s and d moves the player one cell."}
      no-enter: {share: 1.5, description: "Keys work without Enter."}
      stops-at-walls: {share: 1.25, description: "Walls stop the player."}
      stops-at-border: {share: 0.5, description: "The border stops the player."}
      other-keys: {share: 0.5, description: "Other keys change nothing."}
  snake:
    points: 5
    curve: {98: 88, 90: 77, 70: 62, 40: 38}
    behaviours:
      one-step: {share: 1.25, description: "The snake takes one step after each move."}
      eight-directions: {share: 1.5, description: "The snake goes in all eight directions."}
      avoids-walls: {share: 1, description: "The snake keeps off the walls and the border."}
      avoids-items: {share: 0.75, description: "The snake keeps off the treasure and the lantern."}
      waits: {share: 0.5, description: "The snake waits when the player is blocked."}
  bite:
    points: 5
    curve: {98: 88, 90: 77, 70: 62, 40: 38}
    behaviours:
      attacks: {share: 1.25, description: "The snake attacks a player who is next to it."}
      straight-bite: {share: 1.25, description: "It bites at once in the same row or column."}
      diagonal-bite: {share: 1.5, description: "It bites at once on a diagonal."}
      no-early-bite: {share: 1, description: "It does not bite from two cells away."}
  win-lose:
    points: 5
    curve: {98: 88, 90: 77, 70: 62, 40: 38}
    behaviours:
      win: {share: 1.5, description: "Reaching the treasure ends the game."}
      loss: {share: 1.25, description: "Being eaten ends the game."}
      right-message: {share: 0.75, description: "It never announces the wrong result."}
      plays-on: {share: 0.25, description: "Passing beside the treasure does not end the game."}
      clean-end: {share: 1.25, description: "It ends without a crash."}
  undo:
    points: 15
    curve: {90: 83, 80: 70, 65: 57, 40: 38}
    behaviours:
      one-move: {share: 2.5, description: "One u takes back the latest move."}
      many-moves: {share: 2, description: "Several moves can be undone in a row."}
      snake-returns: {share: 4, description: "The snake goes back too."}
      lantern-returns: {share: 1.75, description: "The lantern comes back when its move is undone."}
      back-to-start: {share: 2.5, description: "Undo goes all the way back to the start."}
      nothing-to-undo: {share: 1.25, description: "With nothing to undo, u changes nothing."}
      after-new-moves: {share: 0.5, description: "Undo still works after new moves."}
      no-copies: {share: 0.5, description: "Undo leaves no copy of a piece behind."}
  dark:
    points: 10
    curve: {90: 83, 80: 70, 65: 57, 40: 38}
    behaviours:
      hides: {share: 2, description: "The dark build hides things that are out of sight."}
      sight-of-3: {share: 2, description: "The player sees a diamond that reaches 3 cells."}
      dots: {share: 1, description: "Empty cells in sight are drawn as dots."}
      shows-things: {share: 0.75, description: "Things that are in sight are drawn."}
      lantern-widens: {share: 1.5, description: "The lantern lets the player see further."}
      sight-of-6: {share: 0.75, description: "With the lantern, the player sees 6 cells."}
      lantern-goes: {share: 0.5, description: "The lantern disappears once it is taken."}
      undo-narrows: {share: 1, description: "Sight shrinks again when the lantern is put back."}
      ordinary-build: {share: 0.5, description: "The ordinary build shows the whole map."}
  leaks:
    points: 10
    curve: {90: 83, 80: 70, 65: 57, 40: 38}
    behaviours:
      nothing-left: {share: 2.5, description: "Every block is freed by the end."}
      bulk-freed: {share: 3, description: "No large set of blocks, such as the map, is leaked."}
      history-freed: {share: 2.5, description: "A game with more moves does not leak more."}
      undone-freed: {share: 2, description: "Undoing a move leaks nothing."}
  # Corners that a student could fairly read another way.
  rulings: {points: 0}

# The lines of the rubric that the code itself settles. The course supplies
# terminal.c and random.c, so nothing in those counts against a student.
source:
  makefile:
    points: 5
    makefile: {flags: [-Wall, -ansi], conditional: DARK=1}
    shares: {prerequisites: 1, clean: 1, variables: 0.75, flags: 0.75, conditional: 0.75, objects: 0.5, targets: 0.25}
    except: &supplied ["[Tt]erminal.[ch]", "[Rr]andom.[ch]"]
  coding-standard:
    points: 5
    forbid: [global-variable, goto, continue, break-outside-switch, multiple-returns, included-c-file]
    forbid_calls: [exit]
    standard: c89
    except: *supplied
  header-guards:
    points: 1
    require: [header-guards]
    part_of: comments
    except: *supplied
  generic-list:
    generic_list: true
    caps: {undo: 10}
    description: Undo earns at most 10 points unless its linked list is generic.

manual:
  commenting: {points: 1, part_of: comments, description: "Enough comments.", evidence: [comments]}
  structure: {points: 3, description: "Readable, and split sensibly into several files.", evidence: [structure]}
  allocation: {points: 5, description: "The map is a 2D array on the heap.", evidence: [heap-array]}
  limits-on-marks:
    points: 0
    description: A feature that does not run may still get up to half of its points.

# A sheet may have a column for any of these, whose value replaces the referee's.
overrule: [arguments, map, redraw, movement, snake, bite, win-lose, undo, dark, leaks]

# --deadline says from when.
late: {zero: true}
