/* Part of an example submission written for playmark. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>
#include "history.h"
#include "play.h"

/* Indexes into the array v, which holds all the numbers of a game. */
enum { ROWS, COLS, PR, PC, SR, SC, LR, LC, VISION, COUNT };

static void display( char** m, int* v )
{
   int r, c;
   system( "clear" );
   for( r = 0; r <= v[ROWS] + 1; r++ )
   {
      for( c = 0; c <= v[COLS] + 1; c++ )
      {
         char ch = m[r][c];
         if( r == v[LR] && c == v[LC] && v[VISION] == 3 ) ch = '@';
         if( r == v[PR] && c == v[PC] ) ch = 'P';
         if( r == v[SR] && c == v[SC] ) ch = '~';
#ifdef DARK
         if( ch == ' ' ) ch = '.';
         if( ch != '*' && abs( r - v[PR] ) + abs( c - v[PC] ) > v[VISION] ) ch = ' ';
#endif
         printf( "%c ", ch );
      }
      printf( "\n" );
   }
   printf( "wasd = move, u = undo\n" );
}

/* Every legal neighbour draws a ticket, and the highest ticket wins. */
static void snakeTurn( char** m, int* v )
{
   int r, c, best = -1, row = v[SR], col = v[SC];
   for( r = row + 1; r >= row - 1; r-- )
      for( c = col + 1; c >= col - 1; c-- )
      {
         int lantern = r == v[LR] && c == v[LC] && v[VISION] == 3;
         int ticket = r == v[PR] && c == v[PC] ? 10000 : rand() % 10000;
         if( m[r][c] == ' ' && !lantern && ( r != row || c != col ) && ticket > best )
         {
            best = ticket;
            v[SR] = r;
            v[SC] = c;
         }
      }
}

static int caught( int* v )
{
   return v[PR] == v[SR] && v[PC] == v[SC];
}

static void loop( char** m, int* v )
{
   History* h = NULL;
   struct termios old, raw;
   char key = 0;
   tcgetattr( STDIN_FILENO, &old );
   raw = old;
   raw.c_lflag &= ~( ICANON | ECHO );
   tcsetattr( STDIN_FILENO, TCSANOW, &raw );
   display( m, v );
   while( !caught( v ) && m[v[PR]][v[PC]] != '$' )
   {
      int r = v[PR], c = v[PC];
      read( STDIN_FILENO, &key, 1 );
      r += ( key == 's' ) - ( key == 'w' );
      c += ( key == 'd' ) - ( key == 'a' );
      if( key == 'u' && h != NULL )
      {
         memcpy( v, h->data, COUNT * sizeof( int ) );
         h = dropNewest( h );
         display( m, v );
      }
      else if( ( r != v[PR] || c != v[PC] ) && strchr( " $", m[r][c] ) )
      {
         h = addNewest( h, memcpy( malloc( COUNT * sizeof( int ) ), v, COUNT * sizeof( int ) ) );
         v[PR] = r;
         v[PC] = c;
         if( r == v[LR] && c == v[LC] ) v[VISION] = 6;
         if( !caught( v ) ) snakeTurn( m, v );
         display( m, v );
      }
   }
   printf( caught( v ) ? "You lose :(\n" : "You win :)\n" );
   tcsetattr( STDIN_FILENO, TCSANOW, &old );
   while( h != NULL ) h = dropNewest( h );
}

int play( const char* fileName )
{
   FILE* f = fopen( fileName, "r" );
   int v[COUNT] = { 0 }, opened = f != NULL, r, c, n;
   if( opened )
   {
      char** m;
      fscanf( f, "%d %d", &v[ROWS], &v[COLS] );
      fscanf( f, "%d", &n );
      m = malloc( ( v[ROWS] + 2 ) * sizeof( char* ) );
      for( r = 0; r < v[ROWS] + 2; r++ ) m[r] = memset( malloc( v[COLS] + 2 ), '*', v[COLS] + 2 );
      for( r = 1; r <= v[ROWS]; r++ )
         for( c = 1; c <= v[COLS]; c++ )
         {
            fscanf( f, "%d", &n );
            m[r][c] = n == 1 ? 'O' : n == 5 ? '$' : ' ';
            if( n == 2 ) { v[LR] = r; v[LC] = c; }
            if( n == 3 ) { v[PR] = r; v[PC] = c; }
            if( n == 4 ) { v[SR] = r; v[SC] = c; }
         }
      fclose( f );
      v[VISION] = 3;
      loop( m, v );
      for( r = 0; r < v[ROWS] + 2; r++ ) free( m[r] );
      free( m );
   }
   return opened;
}
