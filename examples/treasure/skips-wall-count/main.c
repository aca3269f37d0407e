/* An example submission written for playmark.
 * What is wrong: the line with the number of walls is never read, so that
 * number becomes the first cell and the whole map slips along by one. */

#include <stdio.h>
#include "play.h"

int main( int argc, char* argv[] )
{
   if( argc != 2 ) printf( "Invalid number of arguments\n" );
   else if( !play( argv[1] ) ) printf( "Unable to open file '%s'\n", argv[1] );
   return 0;
}
