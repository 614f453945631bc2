/* What the machine, and a scheduler, give this process. */
#ifndef CASES_MACHINE_H
#define CASES_MACHINE_H

#include <jansson.h>
#include <stdbool.h>

/* In bytes: the least of the memory, the process's limits and its control groups'. */
double memory_at_hand(void);

/* The least limit of the groups that a file such as /proc/self/cgroup names, and of those above
 * them, under a folder such as /sys/fs/cgroup. Infinite if there is none. */
double group_memory_limit(const char *membership, const char *mount);

/* From a file such as /proc/cpuinfo. */
json_t *processor_name(const char *file);

/* For a forked job. Under OMP_PROC_BIND or OMP_PLACES, OpenMP has tied its parent to one core: this
 * gives it back those that the program started with. Says whether threads are tied so. */
bool untie_from_core(void);

#endif
