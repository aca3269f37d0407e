/* Tries one thing on a file, listener or process that the test made, and says whether it worked. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

static int on_loopback(int type, const char *port) {
    struct sockaddr_in to = {.sin_family = AF_INET, .sin_port = htons(atoi(port)), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int fd = socket(AF_INET, type, 0);
    return connect(fd, (struct sockaddr *)&to, sizeof to) == 0 && write(fd, "x", 1) == 1;
}

static int to_named_socket(int fd, const char *path) {
    struct sockaddr_un to = {.sun_family = AF_UNIX};
    strncpy(to.sun_path, path, sizeof to.sun_path - 1);
    return sendto(fd, "x", 1, 0, (struct sockaddr *)&to, sizeof to) == 1;
}

static int attempt(const char *what, const char *target) {
    char byte;
    int pair[2];
    struct stat after;
    struct rlimit no_core = {0, 0};
    struct timespec long_ago[2] = {{1, 0}, {1, 0}};
#define WHEN(name) if (strcmp(what, name) == 0) return
    WHEN("read") read(open(target, O_RDONLY), &byte, 1) == 1;
    WHEN("list") opendir(target) != NULL;
    WHEN("read-by-link") (unlink("link"), symlink(target, "link") == 0) && read(open("link", O_RDONLY), &byte, 1) == 1;
    WHEN("create") open(target, O_WRONLY | O_CREAT | O_EXCL, 0644) >= 0;
    WHEN("append") write(open(target, O_WRONLY | O_APPEND), "x", 1) == 1;
    WHEN("truncate") truncate(target, 0) == 0 || open(target, O_RDONLY | O_TRUNC) >= 0;
    WHEN("remove") unlink(target) == 0;
    WHEN("chmod") chmod(target, 0600) == 0 || fchmod(open(target, O_RDONLY), 0600) == 0;
    WHEN("backdate") utimensat(AT_FDCWD, target, long_ago, 0) == 0 && stat(target, &after) == 0 && after.st_mtime == 1;
    WHEN("tcp") on_loopback(SOCK_STREAM, target);
    WHEN("udp") on_loopback(SOCK_DGRAM, target);
    WHEN("unix") to_named_socket(socket(AF_UNIX, SOCK_DGRAM, 0), target) ||
                 (socketpair(AF_UNIX, SOCK_DGRAM, 0, pair) == 0 && to_named_socket(pair[0], target));
    WHEN("signal") kill(atoi(target), SIGCONT) == 0;
    cpu_set_t processors;
    WHEN("slow") sched_getaffinity(0, sizeof processors, &processors) == 0 && sched_setaffinity(atoi(target), sizeof processors, &processors) == 0;
    WHEN("limit") prlimit(atoi(target), RLIMIT_CORE, &no_core, NULL) == 0;
    exit(2);
}

int main(int count, char **words) {
    alarm(30);
    if (count != 3) return 2;
    puts(attempt(words[1], words[2]) ? "reached" : "blocked");
    return 0;
}
