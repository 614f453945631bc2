/* The element kernels of one law, shape or numbering against those of another. */
#include "bench/judge/record.h"
#include "bench/peers/peers.h"
#include "flexy/internal.h"
#include "reports/table.h"

#include <math.h>
#include <stdlib.h>

static const char BOX[] = "force/degree-1/3d/40k", HOOKE[] = "explicit/hooke/3d/15k";

/* Both workloads have the same nodes. */
static const struct {
    const char *measure, *over, *under;
    double target;
} PAIRS[] = {
    {"Explicit run, neo-hookean over hooke", "explicit/neo-hookean/3d/15k", HOOKE, 1.5},
    {"Explicit run, fixed-corotated over hooke", "explicit/fixed-corotated/3d/15k", HOOKE, 1.5},
    {"Explicit run, stable-neo-hookean over hooke", "explicit/stable-neo-hookean/3d/15k", HOOKE,
     NAN},
    {"Force, a mesh of linear tetrahedra over the box", "force/tetrahedra-1/3d/40k", BOX, 2},
    {"Force, the scheme simplex over the box", "force/simplex/3d/40k", BOX, 2},
    {"Force, a mesh of quadratic tetrahedra over the box at degree 2", "force/tetrahedra-2/3d/40k",
     "force/degree-2/3d/40k", NAN},
    {"Force, a shuffled mesh of hexahedra over the box", "force/hexahedra-1/3d/40k", BOX, 1.5},
};

enum { ROUNDS = 5 };
static const side ONE_THREAD = {0};

/* The workers take their back end from our environment. NaN where the processor has no AVX2. */
static ratio dgesvd_over_hexahedron(json_t *result) {
    const char *chosen = flexy_backend();
    ratio found = {NAN, NAN, NAN};
    if (chosen && setenv("FLEXY_PATH", "avx2", 1) == 0 && flexy_backend()) {
        peer_timing both = peer_timing_run(result, (contender){&ONE_THREAD, BOX},
                                           (contender){&ONE_THREAD, "lapacke/dgesvd"}, 2 * ROUNDS);
        const double share = pow(32, 3) / rows_median(both.rows[1], "items");
        found = (ratio){share * both.time.value, share * both.time.low, share * both.time.high};
        peer_timing_free(&both);
    }
    if (chosen)
        setenv("FLEXY_PATH", chosen, 1);
    return found;
}

json_t *elements_result(void) {
    json_t *result = result_new(
        "elements",
        "Are other laws, tetrahedra and shuffled meshes as fast as Hooke's law on a box?",
        "Each ratio is of CPU times that were taken in turn on one processor, on one thread and "
        "the "
        "same number of nodes. An explicit run is five audited steps of rk45. A mesh's nodes and "
        "cells are numbered at random, and each cell is turned at random.");
    json_t *targets = targets_new(result, "targets");
    json_t *times = table_new(result, "times", "The times behind each ratio.",
                              "over:Workload|over_ms:CPU (ms)|under:Against|under_ms:CPU (ms)");
    for (size_t p = 0; p < sizeof PAIRS / sizeof *PAIRS; p++) {
        peer_timing found = peer_timing_run(result, (contender){&ONE_THREAD, PAIRS[p].under},
                                            (contender){&ONE_THREAD, PAIRS[p].over}, ROUNDS);
        target_row(targets, PAIRS[p].measure, found.time, PAIRS[p].target, false);
        table_row(times, "%s %.3g %s %.3g", PAIRS[p].over,
                  1e-6 * rows_median(found.rows[1], "cpu_time"), PAIRS[p].under,
                  1e-6 * rows_median(found.rows[0], "cpu_time"));
        peer_timing_free(&found);
    }
    target_row(targets, "dgesvd over one hexahedron's force, on the AVX2 back end",
               dgesvd_over_hexahedron(result), 18, true);
    return result;
}
