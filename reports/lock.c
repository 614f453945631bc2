/* A POSIX record lock: unlike flock's it does not pass to forked jobs, and it holds across NFS. */
#include "lock.h"

#include "file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static path held;
static pid_t holder;

static void remove_lock(void) {
    if (getpid() == holder) /* and not one of its jobs */
        unlink(held.text);
}

/* The last holder may have removed the file between our opening and our locking it. */
static bool is_still_named(int descriptor) {
    struct stat opened, named;
    return fstat(descriptor, &opened) == 0 && stat(held.text, &named) == 0 &&
           opened.st_ino == named.st_ino;
}

folder_state lock_folder(const char *folder) {
    if (holder == getpid())
        return FOLDER_READY;
    if (!make_folder(folder))
        return FOLDER_UNWRITABLE;
    held = path_in(folder, ".flexy.lock", "");
    for (;;) {
        const int descriptor = open(held.text, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
        if (descriptor < 0) {
            complain("cannot write %s: %s", held.text, strerror(errno));
            return FOLDER_UNWRITABLE;
        }
        if (fcntl(descriptor, F_SETLK, &(struct flock){.l_type = F_WRLCK}) != 0) {
            if (errno == EACCES || errno == EAGAIN) {
                close(descriptor);
                complain("the folder %s is in use by another run: wait for it, or give this one "
                         "its own with --out",
                         folder);
                return FOLDER_REFUSED;
            }
            complain("note: %s cannot be locked (%s), so start no second run into it", folder,
                     strerror(errno));
            break;
        }
        if (is_still_named(descriptor))
            break;
        close(descriptor);
    }
    holder = getpid();
    atexit(remove_lock);
    return FOLDER_READY;
}
