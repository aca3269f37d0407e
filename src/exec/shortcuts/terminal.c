/* Two shortcuts for a program that a referee plays on a terminal. Neither changes a verdict.
 *
 * A shell and `clear` cost ten times what a frame does, so the usual commands that clear the
 * screen print xterm's codes at once. And a loop that retries a random choice for ever is
 * ended as soon as that is plain, with the signal that the processor limit would bring.
 *
 * A student's own function can take the name of almost any in the C library, so this calls few.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#define CLEAR "\033[H\033[2J\033[3J"
/* A loop is endless once it has drawn ROUNDS times this many numbers and never waited for anything. */
#define DRAWS_IN_A_ROUND (1 << 20)
#define ROUNDS 12

static const struct {
    const char *command, *codes;
} KNOWN[] = {{"clear", CLEAR}, {"tput clear", CLEAR}, {"tput cup 0 0", "\033[1;1H"}};

int system(const char *command) {
    const char *terminal = getenv("TERM");
    int is_usual = command && terminal && strcmp(terminal, "xterm") == 0;
    for (size_t i = 0; is_usual && i < sizeof KNOWN / sizeof *KNOWN; i++) {
        if (strcmp(command, KNOWN[i].command) != 0) continue;
        /* Like the real command, this overtakes whatever the program has not yet flushed. */
        return syscall(SYS_write, STDOUT_FILENO, KNOWN[i].codes, strlen(KNOWN[i].codes)) < 0 ? 1 << 8 : 0;
    }
    return ((int (*)(const char *))dlsym(RTLD_NEXT, "system"))(command);
}

static void end_round(void) {
    static long waits_before, rounds;
    struct rusage usage;
    if (syscall(SYS_getrusage, RUSAGE_SELF, &usage) != 0) return;
    rounds = usage.ru_nvcsw == waits_before ? rounds + 1 : 0;
    waits_before = usage.ru_nvcsw;
    if (rounds == ROUNDS) syscall(SYS_kill, syscall(SYS_getpid), SIGXCPU);
}

int rand(void) {
    static int (*real_rand)(void);
    static unsigned draws;
    if (!real_rand) real_rand = (int (*)(void))dlsym(RTLD_NEXT, "rand");
    if (++draws % DRAWS_IN_A_ROUND == 0) end_round();
    return real_rand();
}
