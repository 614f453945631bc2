#include "base/threads.h"

#include "flexy/flexy.h"
#include "flexy/openblas.h"

#include <omp.h>
#include <pthread.h>

void flexy_set_threads(int count) {
    openblas_set_num_threads(1); /* first, since its OpenMP build sets OpenMP's count too */
    omp_set_num_threads(count < 1 ? 1 : count);
}

void fx_run_tasks(size_t count, size_t points, fx_task *task, const void *context) {
    /* Even a team of one is allocated, so one thread stays out of OpenMP altogether. */
    if (points < FX_THREADED_POINTS || count < 2 || omp_get_max_threads() == 1) {
        for (size_t index = 0; index < count; index++)
            task(index, context);
        return;
    }
#pragma omp parallel for schedule(dynamic)
    for (size_t index = 0; index < count; index++)
        task(index, context);
}

/* OpenBLAS's own count is the process's, so the first solve in sets it and the last out resets it.
 * Its OpenMP build follows the calling thread's count instead. */
static pthread_mutex_t blas_lock = PTHREAD_MUTEX_INITIALIZER;
static int blas_holders, blas_threads;

int fx_hold_blas(void) {
    const int threads = omp_get_max_threads();
    if (openblas_get_parallel() == OPENBLAS_ON_OPENMP) {
        omp_set_num_threads(1);
        return threads;
    }
    pthread_mutex_lock(&blas_lock);
    if (blas_holders++ == 0 && (blas_threads = openblas_get_num_threads()) > 1)
        openblas_set_num_threads(1);
    pthread_mutex_unlock(&blas_lock);
    return threads;
}

void fx_release_blas(const int *threads) {
    if (openblas_get_parallel() == OPENBLAS_ON_OPENMP) {
        omp_set_num_threads(*threads);
        return;
    }
    pthread_mutex_lock(&blas_lock);
    if (--blas_holders == 0 && blas_threads > 1)
        openblas_set_num_threads(blas_threads);
    pthread_mutex_unlock(&blas_lock);
}

void fx_run_alone(void (*task)(void *context), void *context) {
    FX_HOLD_BLAS;
    const int levels = omp_get_max_active_levels();
    omp_set_max_active_levels(0);
    task(context);
    omp_set_max_active_levels(levels);
}
