/* The library's only use of OpenMP. */
#ifndef FX_THREADS_H
#define FX_THREADS_H

#include <stdbool.h>
#include <stddef.h>

/* On a lattice of fewer points, waking the threads costs more than they save. */
enum { FX_THREADED_POINTS = 50000 };

typedef void fx_task(size_t index, const void *context);

/* Runs the task for each index below `count`, in any order. `points` is the size of the lattice. */
void fx_run_tasks(size_t count, size_t points, fx_task *task, const void *context);

/* Holds OpenBLAS to one thread until the block ends, and then gives the program its own setting
 * back. More would slow our solves down, and make their bits depend on the number. */
#define FX_HOLD_BLAS                                                                               \
    __attribute__((cleanup(fx_release_blas), unused)) const int fx_held_threads = fx_hold_blas()

int fx_hold_blas(void);
void fx_release_blas(const int *threads);

/* Runs a task that calls another library, and keeps that from starting OpenMP threads. */
void fx_run_alone(void (*task)(void *context), void *context);

#endif
