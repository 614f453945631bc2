/* Talks to a `flexy-bench worker`, which may be another build's. */
#ifndef BENCH_WORKER_H
#define BENCH_WORKER_H

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/types.h>

enum { MOST_SCENES = 32 };

/* What is measured: a program, with the plug-in and the scenes that it is to load. */
typedef struct {
    const char *program; /* NULL for this one */
    const char *plugin;
    const char *scenes[MOST_SCENES];
    int scene_count;
    bool two_threads;
    int timeout;              /* seconds for one request; 0 leaves it to the workload's tier */
    const json_t *tiers;      /* by workload; may be NULL */
    const json_t *allowances; /* by workload, any error that is allowed beyond its own tolerance */
} side;

/* After its first failure a worker ignores requests, and every reply is NULL. */
typedef struct {
    pid_t process;
    FILE *channel;
    int patience; /* the seconds for which it may be silent */
    bool timed_out;
    double longest_wait;
    char failure[400];
} worker;

/* The seconds that the workload may take to start, or to take a turn. */
int side_patience(const side *whose, const char *name);

/* `wrapper`, unless NULL, is a command to run it under. */
worker worker_start(const side *whose, const char *const *wrapper, int patience);
void worker_stop(worker *self);

/* These take the request over, and the caller owns the reply. */
void worker_send(worker *self, json_t *request);
json_t *worker_receive(worker *self);
json_t *worker_ask(worker *self, json_t *request);

/* Stops it, and returns a row without times for its last iteration, or one for its failure. */
json_t *worker_finish(worker *self);

/* Maps the name of each of its workloads to its tier. Explains why there is none. */
json_t *side_workloads(const side *whose);

#endif
