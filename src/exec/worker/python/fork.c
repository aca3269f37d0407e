/* Holds a Python interpreter that has started, and forks a case from it each time the worker asks.
 *
 * The library is preloaded, and PLAYMARK_SCRIPT is the script on Python's command line. The last thing that
 * Python does before it reads a script is to stat it, to see if it is a zip file. That call is answered here,
 * and returns only in a process that has become a case. So the case goes on through Python's own main, with
 * no frame, module or object of ours. interpreter.rs has the other end of CONTROL, and describes the messages.
 *
 * Forking allocates nothing, so a case's objects lie where they would if the interpreter itself had become the case.
 */
#if defined(__x86_64__) || defined(__aarch64__)
#define _GNU_SOURCE
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CONTROL = 60, MOST_TEXT = 32768, MOST_FILES = 4, FORK = 'F' };
/* Older headers lack these. Both processors give them the same numbers. */
enum { LANDLOCK_RESTRICT_SELF = 446, POPULATE_WRITE = 23 };
enum { MOST_RANGES = 64, LEAST_PAGES = 16, MOST_PAGES = 4096 };

/* Part of Python's stable interface. Each is null in any other program, such as the shell of a pyenv shim. */
#define PYTHON __attribute__((weak))
typedef struct PyObject PyObject;
PYTHON int PyGILState_Ensure(void);
PYTHON void PyGILState_Release(int state);
PYTHON PyObject *PySys_GetObject(const char *name);
PYTHON PyObject *PyDict_GetItemString(PyObject *dictionary, const char *key);
PYTHON PyObject *PyUnicode_DecodeFSDefault(const char *text);
PYTHON PyObject *PyObject_CallMethod(PyObject *object, const char *name, const char *format, ...);
PYTHON int PyObject_HasAttrString(PyObject *object, const char *name);
PYTHON int PyList_Append(PyObject *list, PyObject *item);
PYTHON void Py_DecRef(PyObject *object);

struct message {
    char text[MOST_TEXT + 1];
    size_t length;
    int files[MOST_FILES];
    size_t file_count;
};

/* What another process of the same user can change in this one, and a case would inherit. */
struct scheduling {
    char processors[128], attributes[56];
};

static const char *script;
static char folder[PATH_MAX];
/* Stretches of memory that Python wrote to as it started. */
static struct {
    unsigned long start, length;
} written[MOST_RANGES];
static size_t written_count;

/* Until it has become a case, this process can end at any time. The worker then spawns the case instead. */
static void require(int holds) {
    if (!holds) _exit(1);
}

/* Leaves the environment as it would be without this library, which is first in LD_PRELOAD. */
__attribute__((constructor)) static void hide(void) {
    char *preloaded = getenv("LD_PRELOAD");
    if (!PyUnicode_DecodeFSDefault || !preloaded) return;
    script = getenv("PLAYMARK_SCRIPT");
    unsetenv("PLAYMARK_SCRIPT");
    char *others = strchr(preloaded, ':');
    if (others) {
        memmove(preloaded, others + 1, strlen(others));
    } else {
        unsetenv("LD_PRELOAD");
    }
}

static void tell(int line, const void *data, size_t size) {
    require(send(line, data, size, MSG_NOSIGNAL) == (ssize_t)size);
}

static void receive(int line, struct message *message) {
    _Alignas(struct cmsghdr) char space[CMSG_SPACE(sizeof message->files)];
    struct iovec text = {message->text, MOST_TEXT};
    struct msghdr header = {.msg_iov = &text, .msg_iovlen = 1, .msg_control = space, .msg_controllen = sizeof space};
    ssize_t length = recvmsg(line, &header, 0);
    require(length > 0 && !(header.msg_flags & (MSG_TRUNC | MSG_CTRUNC)));
    message->length = (size_t)length;
    message->text[length] = '\0';
    struct cmsghdr *files = CMSG_FIRSTHDR(&header);
    message->file_count = files ? (files->cmsg_len - CMSG_LEN(0)) / sizeof(int) : 0;
    if (files) memcpy(message->files, CMSG_DATA(files), message->file_count * sizeof(int));
}

static long long microseconds(const struct rusage *usage) {
    return (usage->ru_utime.tv_sec + usage->ru_stime.tv_sec) * 1000000LL + usage->ru_utime.tv_usec +
           usage->ru_stime.tv_usec;
}

static void report_ready(void) {
    /* Every case would share the position of a file that Python had left open. */
    for (int file = STDERR_FILENO + 1; file < CONTROL; file++) require(fcntl(file, F_GETFD) < 0);
    struct rusage own, children;
    require(PySys_GetObject("argv") && !getrusage(RUSAGE_SELF, &own) && !getrusage(RUSAGE_CHILDREN, &children));
    long long ready[] = {getpid(), microseconds(&own) + microseconds(&children), own.ru_maxrss * 1024LL};
    tell(CONTROL, ready, sizeof ready);
}

static struct scheduling scheduling(void) {
    struct scheduling found = {{0}, {0}};
    syscall(SYS_sched_getaffinity, 0, sizeof found.processors, found.processors);
    syscall(SYS_sched_getattr, 0, found.attributes, sizeof found.attributes, 0);
    return found;
}

static void find_written_in(int page_map, unsigned long start, unsigned long end) {
    static unsigned long long entries[MOST_PAGES];
    unsigned long page = (unsigned long)getpagesize(), count = (end - start) / page, run = 0;
    ssize_t size = (ssize_t)(count * sizeof *entries);
    if (count > MOST_PAGES || pread(page_map, entries, size, start / page * sizeof *entries) != size) return;
    for (unsigned long index = 0; index <= count; index++) {
        /* The top three bits say that a page is present, is swapped out, and is a file's. */
        if (index < count && entries[index] >> 61 == 4) {
            run++;
            continue;
        }
        if (run >= LEAST_PAGES && written_count < MOST_RANGES) {
            written[written_count].start = start + (index - run) * page;
            written[written_count++].length = run * page;
        }
        run = 0;
    }
}

/* Python writes to nearly all of its objects as it ends, and copying their pages at once is a tenth of a small
 * case quicker than a fault for each. Whatever is missed here is copied in that slower way. */
static void find_written(void) {
    static char maps[1 << 16];
    int list = open("/proc/self/maps", O_RDONLY), page_map = open("/proc/self/pagemap", O_RDONLY);
    size_t length = 0;
    for (ssize_t got; (got = read(list, maps + length, sizeof maps - 1 - length)) > 0;) length += (size_t)got;
    for (char *line = maps, *line_end; (line_end = strchr(line, '\n')); line = line_end + 1) {
        unsigned long start = strtoul(line, &line, 16), end = strtoul(line + 1, &line, 16);
        if (!strncmp(line, " rw-p", strlen(" rw-p"))) find_written_in(page_map, start, end);
    }
    close(list);
    close(page_map);
}

/* Makes a process whose parent is the worker, by way of one that ends at once. Returns 1 in it, and 0 here. */
__attribute__((noinline)) static int fork_for_worker(int line) {
    static volatile long long made;
    made = 0;
    pid_t between = vfork();
    if (between == 0) {
        /* The worker chooses the next process id, and then answers. */
        char turn = 0;
        tell(line, &turn, 1);
        require(recv(line, &turn, 1, 0) == 1);
        made = fork();
        if (made == 0) return 1;
        _exit(0);
    }
    require(between > 0);
    waitpid(between, NULL, 0);
    long long pid = made;
    tell(line, &pid, sizeof pid);
    close(line);
    return 0;
}

/* Forks until the worker hangs up. It returns in each new process, with its case in `message`.
 * That process reads the case for itself, so nothing of one case is in the memory of the next. */
static void serve(struct message *message) {
    int leads_session = getsid(0) == getpid(), was_readable = prctl(PR_GET_DUMPABLE) == 1;
    struct scheduling at_first = scheduling();
    find_written();
    require(!prctl(PR_SET_DUMPABLE, 0) && dup2(STDERR_FILENO, STDOUT_FILENO) >= 0);
    while (!fork_for_worker(message->files[0])) {
        receive(CONTROL, message);
        struct scheduling now = scheduling();
        require(message->file_count == 1 && !memcmp(&now, &at_first, sizeof now));
    }
    require(dup2(message->files[0], CONTROL) >= 0 && !close(message->files[0]));
    require((leads_session ? setsid() : setpgid(0, 0)) >= 0 && !prctl(PR_SET_DUMPABLE, was_readable));
    for (size_t index = 0; index < written_count; index++)
        syscall(SYS_madvise, written[index].start, written[index].length, POPULATE_WRITE);
    receive(CONTROL, message);
}

static PyObject *loaded(const char *module) {
    return PyDict_GetItemString(PySys_GetObject("modules"), module);
}

static void discard(PyObject *result) {
    require(result != NULL);
    Py_DecRef(result);
}

/* An installed package may have made Python import these as it started. os.fork renews the same two things,
 * but also runs other hooks, which a spawned program would not meet. */
static void renew_modules(void) {
    PyObject *random = loaded("random"), *threading = loaded("threading");
    if (random) discard(PyObject_CallMethod(random, "seed", NULL));
    if (!threading) return;
    PyObject *thread = PyObject_CallMethod(threading, "main_thread", NULL);
    if (thread && PyObject_HasAttrString(thread, "_set_native_id"))
        discard(PyObject_CallMethod(thread, "_set_native_id", NULL));
    discard(thread);
}

static void add_argument(const char *list_name, const char *text) {
    PyObject *list = PySys_GetObject(list_name);
    if (!list) return;
    PyObject *argument = PyUnicode_DecodeFSDefault(text);
    require(argument && !PyList_Append(list, argument));
    Py_DecRef(argument);
}

static void become_case(const struct message *message) {
    require(message->file_count >= 3 && !chdir(folder));
    for (int stream = 0; stream < 3; stream++) require(dup2(message->files[stream], stream) >= 0);
    if (message->file_count > 3) require(!syscall(LANDLOCK_RESTRICT_SELF, message->files[3], 0));
    for (size_t index = 0; index < message->file_count; index++) close(message->files[index]);

    const char *seed = message->text + 1, *end = message->text + message->length;
    if (*seed) {
        PyObject *seeding = loaded("sitecustomize");
        discard(seeding ? PyObject_CallMethod(seeding, "change_seed", "s", seed) : NULL);
    }
    for (const char *argument = seed + strlen(seed) + 1; argument < end; argument += strlen(argument) + 1) {
        add_argument("argv", argument);
        add_argument("orig_argv", argument);
    }
    renew_modules();
    tell(CONTROL, "", 1);
    close(CONTROL);
}

__attribute__((noinline)) static void wait_for_case(void) {
    /* Python would note a signal, and every later case would then handle it. */
    sigset_t all, usual;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &usual);
    int state = PyGILState_Ensure();
    report_ready();
    struct message message;
    receive(CONTROL, &message);
    if (message.text[0] == FORK) serve(&message);
    become_case(&message);
    PyGILState_Release(state);
    sigprocmask(SIG_SETMASK, &usual, NULL);
}

/* From 3.9 on, Python puts the current folder before the script's name. */
static int is_script(const char *path) {
    size_t length = strlen(path), name = strlen(script);
    if (length < name || strcmp(path + length - name, script) || !getcwd(folder, sizeof folder)) return 0;
    return length == name || (length == strlen(folder) + 1 + name && !strncmp(path, folder, strlen(folder)));
}

/* On these processors, the C library's `struct stat` is the kernel's. */
int stat(const char *path, void *status) {
    if (script && path && is_script(path)) {
        script = NULL;
        wait_for_case();
    }
    return (int)syscall(SYS_newfstatat, AT_FDCWD, path, status, 0);
}

int stat64(const char *path, void *status) __attribute__((alias("stat")));

/* The same, for a Python that was built with a C library older than glibc 2.33. */
int __xstat64(int version, const char *path, void *status) {
    (void)version;
    return stat64(path, status);
}
#endif
