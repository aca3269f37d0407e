/* Chance and the clock for Java, in the same preloaded library as clock.c.
 *
 * Java's own libraries ask the JVM for the time through the functions that are defined
 * here, and they seed every generator from it. So the answer depends on who asks: a
 * generator gets a number made from the seed, the program gets the seeded clock, and
 * the rest of the JDK, which times its waits by it, gets the real clock.
 *
 * PLAYMARK_SEED is "SEED START". If START is 0, the program gets the real clock too.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define SECOND 1000000000LL
#define MILLISECOND 1000000LL
#define READING 1237013LL

/* Only a JVM is sure to have it, and only a JVM calls this file. */
#pragma weak dlsym

/* JNI and JVM TI are tables of functions, whose places their specifications fix. */
typedef void ***Interface;
enum { JNI_GET_VERSION = 4, JNI_DELETE_LOCAL_REF = 23, JNI_GET_JAVA_VM = 219, VM_GET_ENV = 6 };
enum { TI_GET_FRAME_LOCATION = 18, TI_DEALLOCATE = 46, TI_GET_CLASS_SIGNATURE = 47, TI_GET_DECLARING_CLASS = 64 };
enum { TI_VERSION_1 = 0x30010000, JNI_VERSION_21 = 0x00150000 };
/* On Linux, whole numbers and pointers are passed alike whether a function is variadic or not. */
#define CALL(interface, place, ...) ((int (*)(Interface, ...))(*interface)[place])(interface, ##__VA_ARGS__)

enum caller { GENERATOR, HASH_ORDER, PROGRAM, LIBRARY };

/* The first prefix that fits a class decides. Any other class is the program's. */
static const struct {
    const char *prefix;
    enum caller caller;
} CALLERS[] = {
    {"Ljava/util/Random", GENERATOR},
    {"Ljava/util/SplittableRandom", GENERATOR},
    {"Ljava/util/concurrent/ThreadLocalRandom", GENERATOR},
    {"Ljdk/internal/util/random/", GENERATOR},
    {"Ljava/util/ImmutableCollections", HASH_ORDER},
    {"Ljava/util/Date", PROGRAM},
    {"Ljava/util/GregorianCalendar", PROGRAM},
    {"Ljava/time/", PROGRAM},
    {"Lsun/util/", PROGRAM},
    {"Ljava/", LIBRARY},
    {"Ljdk/", LIBRARY},
    {"Lsun/", LIBRARY},
    {"Lcom/sun/", LIBRARY},
    {"Lorg/junit/", LIBRARY},
};

static int is_seeded;
static unsigned long long seed, hash_order;
static long long start, elapsed;

__attribute__((constructor)) static void read_seed(void) {
    char *rest = getenv("PLAYMARK_SEED");
    if (!rest) return;
    is_seeded = 1;
    seed = strtoull(rest, &rest, 10);
    start = strtoll(rest, &rest, 10) * SECOND;
    hash_order = getenv("PLAYMARK_OTHER_HASH_ORDER") != NULL;
}

/* SplitMix64, so that seeds which are close give numbers which are not. */
static long long scramble(unsigned long long number) {
    number = (number + 1) * 0x9e3779b97f4a7c15ULL;
    number = (number ^ number >> 30) * 0xbf58476d1ce4e5b9ULL;
    number = (number ^ number >> 27) * 0x94d049bb133111ebULL;
    return (long long)(number ^ number >> 31);
}

static enum caller caller_of(Interface jni) {
    static Interface tools;
    Interface vm;
    void *method, *class;
    long long location;
    char *name;
    if (!is_seeded) return LIBRARY;
    /* The JVM tells nothing until it has started. Before then, the time is only used to order `Set.of`. */
    if (!tools && (CALL(jni, JNI_GET_JAVA_VM, &vm) || CALL(vm, VM_GET_ENV, &tools, TI_VERSION_1))) return HASH_ORDER;
    if (CALL(tools, TI_GET_FRAME_LOCATION, NULL, 1, &method, &location)) return LIBRARY;
    if (CALL(tools, TI_GET_DECLARING_CLASS, method, &class)) return LIBRARY;
    int failed = CALL(tools, TI_GET_CLASS_SIGNATURE, class, &name, NULL);
    CALL(jni, JNI_DELETE_LOCAL_REF, class);
    if (failed) return LIBRARY;
    enum caller caller = PROGRAM;
    for (size_t index = 0; index < sizeof CALLERS / sizeof *CALLERS; index++) {
        if (strncmp(name, CALLERS[index].prefix, strlen(CALLERS[index].prefix)) == 0) {
            caller = CALLERS[index].caller;
            break;
        }
    }
    CALL(tools, TI_DEALLOCATE, name);
    return caller;
}

static long long pass(long long nanoseconds) {
    return start + __atomic_fetch_add(&elapsed, nanoseconds, __ATOMIC_RELAXED);
}

static long long nanoseconds_for(enum caller caller, clockid_t clock) {
    struct timespec real;
    if (caller == GENERATOR) return scramble((unsigned long long)scramble(seed) + (unsigned)clock);
    if (caller == HASH_ORDER) return scramble(hash_order);
    if (caller == PROGRAM && start) return pass(READING);
    clock_gettime(clock, &real);
    return real.tv_sec * SECOND + real.tv_nsec;
}

long long JVM_NanoTime(Interface jni, void *class) {
    (void)class;
    return nanoseconds_for(caller_of(jni), CLOCK_MONOTONIC);
}

long long JVM_CurrentTimeMillis(Interface jni, void *class) {
    (void)class;
    /* Some of the JDK's own C code calls this with no interface. */
    return nanoseconds_for(jni ? caller_of(jni) : LIBRARY, CLOCK_REALTIME) / MILLISECOND;
}

/* The nanoseconds since `seconds`, for java.time. -1 asks for a nearer moment. */
long long JVM_GetNanoTimeAdjustment(Interface jni, void *class, long long seconds) {
    (void)jni, (void)class;
    long long now = nanoseconds_for(PROGRAM, CLOCK_REALTIME), apart = now / SECOND - seconds;
    return llabs(apart) >= 1LL << 32 ? -1 : apart * SECOND + now % SECOND;
}

static void really_sleep(const char *function, Interface jni, void *class, long long length, long long unit) {
    ((void (*)(Interface, void *, long long))dlsym(RTLD_NEXT, function))(jni, class, length);
    if (length > 0 && length < 86400 * SECOND / unit) pass(length * unit);
}

void JVM_Sleep(Interface jni, void *class, long long length) {
    really_sleep("JVM_Sleep", jni, class, length, CALL(jni, JNI_GET_VERSION) >= JNI_VERSION_21 ? 1 : MILLISECOND);
}

/* Its name from Java 22 on. */
void JVM_SleepNanos(Interface jni, void *class, long long length) {
    really_sleep("JVM_SleepNanos", jni, class, length, 1);
}
