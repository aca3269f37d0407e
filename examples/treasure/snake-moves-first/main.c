/* An example submission written for playmark.
 * What is wrong: the snake moves before the player does, so it does not bite
 * a player who steps next to it. On the next move it goes for the cell that
 * the player is leaving. */

#include <stdio.h>
#include "play.h"

int main( int argc, char* argv[] )
{
   if( argc != 2 ) printf( "Invalid number of arguments\n" );
   else if( !play( argv[1] ) ) printf( "Unable to open file '%s'\n", argv[1] );
   return 0;
}
