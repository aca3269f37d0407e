/* An example submission written for playmark.
 * What is wrong: the nodes of the undo list are freed, but never the states
 * that they hold. */

#include <stdio.h>
#include "play.h"

int main( int argc, char* argv[] )
{
   if( argc != 2 ) printf( "Invalid number of arguments\n" );
   else if( !play( argv[1] ) ) printf( "Unable to open file '%s'\n", argv[1] );
   return 0;
}
