/* This goes at the top of each C or C++ file that holds mutants. It includes no header and its symbols are weak,
   so it changes nothing that the file declares, and every file of a program shares one copy. */
#ifndef PLAYMARK_PROBE
#define PLAYMARK_PROBE
#ifdef __cplusplus
extern "C" {
#endif
#define PLAYMARK_TEXT(word) #word
#define PLAYMARK_LIBC(prefix, name) __asm__(PLAYMARK_TEXT(prefix) name)
extern char *playmark_getenv(const char *) PLAYMARK_LIBC(__USER_LABEL_PREFIX__, "getenv");
extern long playmark_atol(const char *) PLAYMARK_LIBC(__USER_LABEL_PREFIX__, "atol");
extern int playmark_dprintf(int, const char *, ...) PLAYMARK_LIBC(__USER_LABEL_PREFIX__, "dprintf");

__attribute__((weak)) long playmark_mutant, playmark_fuel, playmark_counts[1 << 15];
__attribute__((weak)) int playmark_last_site, playmark_has_reported;

__attribute__((weak)) void playmark_turn(void) {
    if (!playmark_fuel) {
        playmark_mutant = playmark_atol(playmark_getenv("PLAYMARK_MUTANT"));
        playmark_fuel = playmark_atol(playmark_getenv("PLAYMARK_FUEL"));
    }
    if (++playmark_counts[0] > playmark_fuel) __builtin_trap();
}

__attribute__((weak)) void playmark_at(int site) {
    playmark_turn();
    playmark_counts[site]++;
    if (site > playmark_last_site) playmark_last_site = site;
}

__attribute__((weak)) int playmark_test(int site, int mirrored, int outcome) {
    playmark_at(site + 2 * mirrored + outcome);
    return outcome;
}

__attribute__((weak, destructor)) void playmark_report(void) {
    static char text[32 << 15];
    int site, length = 0;
    if (playmark_mutant || playmark_has_reported++) return;
    for (site = 0; site <= playmark_last_site; site++)
        if (playmark_counts[site]) length += __builtin_sprintf(text + length, " %d %ld", site, playmark_counts[site]);
    playmark_dprintf(2, "\nplaymark-sites:%s", text);
}
#ifdef __cplusplus
}
#endif
#endif
