#include "cases/input/mesh/child.h"

#include "cases/input/mesh/raw_mesh.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static char *read_all(int descriptor, size_t *size, const char **cause) {
    struct stat facts;
    if (descriptor < 0 || fstat(descriptor, &facts) != 0)
        return NULL;
    if (!S_ISREG(facts.st_mode)) {
        *cause = S_ISDIR(facts.st_mode) ? "it is a folder" : "it is not an ordinary file";
        return NULL;
    }
    char *bytes = in_large_pages(malloc((size_t)facts.st_size + 1), (size_t)facts.st_size);
    ssize_t got = 0;
    for (*size = 0;
         bytes && (got = read(descriptor, bytes + *size, (size_t)facts.st_size - *size)) > 0;)
        *size += (size_t)got;
    if (!bytes || got < 0) {
        free(bytes);
        return NULL;
    }
    bytes[*size] = '\0';
    return bytes;
}

char *load_file(const char *file, size_t *size) {
    const int descriptor = open(file, O_RDONLY | O_NONBLOCK); /* a pipe must not hold us */
    const char *cause = NULL;
    char *bytes = read_all(descriptor, size, &cause);
    if (!bytes)
        complain("cannot read %s: %s", file, cause ? cause : strerror(errno));
    if (descriptor >= 0)
        close(descriptor);
    return bytes;
}

bool scratch_open(path *folder) {
    const char *chosen = getenv("TMPDIR"), *parent = chosen && *chosen == '/' ? chosen : "/tmp";
    *folder = path_in(parent, "flexy-XXXXXX", "");
    return mkdtemp(folder->text) ||
           complain("cannot make a temporary folder in %s: %s", parent, strerror(errno));
}

bool scratch_write(const path *folder, const char *name, const char *text) {
    draft file;
    if (!draft_open(&file, path_in(folder->text, name, "")))
        return false;
    fputs(text, file.stream);
    return draft_publish(&file);
}

static int remove_entry(const char *name, const struct stat *facts, int kind, struct FTW *walk) {
    (void)facts, (void)kind, (void)walk;
    return remove(name);
}

void scratch_close(const path *folder) {
    nftw(folder->text, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

int scratch_run(const path *folder, const char *const *arguments, char **said) {
    const path log = path_in(folder->text, "log", "");
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, log.text, O_WRONLY | O_CREAT | O_TRUNC,
                                     0600);
    posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
    pid_t child;
    const int failed =
        posix_spawnp(&child, arguments[0], &files, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&files);
    *said = NULL;
    if (failed)
        return PROGRAM_MISSING;
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    size_t size;
    *said = load_file(log.text, &size);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
