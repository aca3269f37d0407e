/* A clock that is the same on every run, preloaded into a submission's programs.
 *
 * PLAYMARK_CLOCK is "START BUDGET FOLDER". It affects only programs that lie in
 * FOLDER, so the system's own tools keep real time. time() starts at START and gains
 * a second with each call. If BUDGET is not 0, the other clocks are pinned too, and
 * sleeps pass at once until they add up to BUDGET milliseconds.
 *
 * PLAYMARK_SEED is "SEED START". Unless START is 0, it pins the calendar clocks of a
 * Python interpreter. Its sleeps are real, and sitecustomize.py reports their length.
 */
#define _GNU_SOURCE
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#define SECOND 1000000000LL
/* Not a round number, so that seeds taken from the fraction differ from call to call. */
#define READING 1237013LL

#define SLEPT_CLOCK 4242

static int pins_time, is_python;
static long long now, slept, budget;

static void start_python(const char *program, char *rest) {
    const char *name = strrchr(program, '/');
    if (!name || strncmp(name, "/python", strlen("/python")) != 0) return;
    strtoull(rest, &rest, 10);
    now = strtol(rest, &rest, 10) * SECOND;
    is_python = now != 0;
}

__attribute__((constructor)) static void start(void) {
    char program[4096] = "", *rest = getenv("PLAYMARK_CLOCK"), *seed = getenv("PLAYMARK_SEED");
    if ((!rest && !seed) || readlink("/proc/self/exe", program, sizeof program - 1) < 0) return;
    if (seed) start_python(program, seed);
    if (!rest) return;
    long long seconds = strtol(rest, &rest, 10), milliseconds = strtol(rest, &rest, 10);
    if (!*rest++ || strncmp(program, rest, strlen(rest)) != 0) return;
    pins_time = 1;
    now = seconds * SECOND;
    budget = milliseconds * 1000000;
}

static long long advance(long long by) {
    return __atomic_fetch_add(&now, by, __ATOMIC_RELAXED);
}

static struct timespec from_nanoseconds(long long count) {
    return (struct timespec){count / SECOND, count % SECOND};
}

int clock_gettime(clockid_t clock, struct timespec *out) {
    if ((budget || is_python) && (clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE)) {
        *out = from_nanoseconds(advance(READING));
        return 0;
    }
    int failed = (int)syscall(SYS_clock_gettime, clock, out);
    if (!failed && slept && (clock == CLOCK_MONOTONIC || clock == CLOCK_MONOTONIC_RAW || clock == CLOCK_BOOTTIME))
        *out = from_nanoseconds(out->tv_sec * SECOND + out->tv_nsec + slept);
    return failed;
}

int clock_settime(clockid_t clock, const struct timespec *time) {
    if (!is_python || clock != SLEPT_CLOCK) return (int)syscall(SYS_clock_settime, clock, time);
    advance(time->tv_sec * SECOND + time->tv_nsec);
    return 0;
}

int gettimeofday(struct timeval *restrict out, void *restrict zone) {
    /* The header promises that this is not null, but programs do pass null. */
    struct timeval *volatile wanted = out;
    struct timespec real;
    (void)zone;
    clock_gettime(CLOCK_REALTIME, &real);
    if (wanted) *wanted = (struct timeval){real.tv_sec, real.tv_nsec / 1000};
    return 0;
}

int timespec_get(struct timespec *out, int base) {
    return base == TIME_UTC && clock_gettime(CLOCK_REALTIME, out) == 0 ? base : 0;
}

time_t time(time_t *out) {
    struct timespec reading = from_nanoseconds(advance(pins_time ? SECOND : 0));
    if (!pins_time) clock_gettime(CLOCK_REALTIME, &reading);
    if (out) *out = reading.tv_sec;
    return reading.tv_sec;
}

int clock_nanosleep(clockid_t clock, int flags, const struct timespec *wanted, struct timespec *left) {
    int is_valid = wanted && wanted->tv_sec >= 0 && wanted->tv_nsec >= 0 && wanted->tv_nsec < SECOND;
    if (!budget || !is_valid) return syscall(SYS_clock_nanosleep, clock, flags, wanted, left) ? errno : 0;
    struct timespec from = {0, 0};
    if (flags & TIMER_ABSTIME) clock_gettime(clock, &from);
    long long seconds = wanted->tv_sec - from.tv_sec;
    long long length = seconds > budget / SECOND + 1 ? budget + 1 : seconds * SECOND + wanted->tv_nsec - from.tv_nsec;
    if (length <= 0) return 0;
    advance(length);
    slept += length;
    /* In real time it would have met its wall limit, so it waits for that. */
    while (slept > budget) pause();
    return 0;
}

int nanosleep(const struct timespec *wanted, struct timespec *left) {
    int error = clock_nanosleep(CLOCK_MONOTONIC, 0, wanted, left);
    if (error) errno = error;
    return error ? -1 : 0;
}

int usleep(useconds_t microseconds) {
    struct timespec wanted = from_nanoseconds(microseconds * 1000LL);
    return nanosleep(&wanted, NULL);
}

unsigned sleep(unsigned seconds) {
    struct timespec left = {seconds, 0};
    return nanosleep(&left, &left) ? (unsigned)left.tv_sec : 0;
}

/* No clock, but it rides along: the library's own ignores TMPDIR, and /tmp may be closed. */
FILE *tmpfile(void) {
    char name[4096];
    const char *folder = getenv("TMPDIR");
    snprintf(name, sizeof name, "%s/tmpfXXXXXX", folder ? folder : "/tmp");
    int fd = mkstemp(name);
    if (fd < 0) return NULL;
    unlink(name);
    return fdopen(fd, "w+b");
}

/* No clock either. With both streams buffered by line, as on a terminal, the C library
 * shows a prompt that has no newline before it waits to read. */
__attribute__((constructor)) static void flush_before_reading(void) {
    if (!getenv("PLAYMARK_FLUSH")) return;
    setvbuf(stdin, NULL, _IOLBF, 0);
    setvbuf(stdout, NULL, _IOLBF, 0);
}
