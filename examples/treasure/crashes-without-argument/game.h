/* Part of an example submission written for playmark. */
#ifndef GAME_H
#define GAME_H

#include "map.h"

void playGame(Map* map);

#endif
