/* A plug-in in Python runs in an interpreter of its own, under host.py. Each job starts one at its
 * first call, and takes it along when it ends. */
#ifndef CASES_PYTHON_PROCESS_H
#define CASES_PYTHON_PROCESS_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

/* As host.py numbers them. During a step, Python itself asks for a force, factors or a solve. */
typedef enum {
    ASK_DESCRIBE = 1,
    ASK_START,
    ASK_STOP,
    ASK_EXTRACT,
    ASK_ENERGY,
    ASK_STRESS,
    ASK_FORCE,
    ASK_VARIATION,
    ASK_STEP,
    ASK_FACTOR,
    ASK_SOLVE,
    ANSWER,
    EXCEPTION,
    NO_PYTHON /* or no numpy */
} message_kind;

/* Fill in the first three. */
typedef struct {
    const char *program, *file;
    atomic_bool *has_shown_traceback; /* unless NULL, shared by all jobs */
    pid_t process, owner;
    int channel;
    char *inbox;
} python_process;

typedef struct {
    const void *bytes;
    size_t size;
} message_part;

/* Its bytes last until the next, and end with a zero. An exception's are one line. */
typedef struct {
    message_kind kind;
    void *bytes;
    size_t size;
} message;

/* Sends the parts, up to one that is NULL, and waits for the reply. If Python crashes, the job
 * ends.
 */
message python_exchange(python_process *python, message_kind kind, size_t instance,
                        const message_part *parts);

/* Lets it finish, as a program does. */
void python_end(python_process *python);

#endif
