/* Part of an example submission written for playmark. */
#ifndef PLAY_H
#define PLAY_H

/* Returns 0 if there is no such map. */
int play( const char* fileName );

#endif
