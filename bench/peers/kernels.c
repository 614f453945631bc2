/* The solver's kernels against LAPACKE, GSL, the processor's peak, and each other. */
#include "bench/judge/record.h"
#include "bench/peers/peers.h"
#include "reports/table.h"

#include <math.h>

static const side ONE_THREAD = {0}, TWO_THREADS = {.two_threads = true};
static const char HEXAHEDRA[] = "force/degree-1/3d/40k";

typedef struct {
    json_t *result, *targets, *times;
} sheet;

/* The time that `over` takes for an item, over the time that `under` does. */
typedef struct {
    const char *measure, *over, *under;
    double target;
    bool is_least;
    int rounds;
    double scale; /* where the items are not those that the measure speaks of */
} match;

static ratio scaled(ratio r, double factor) {
    return (ratio){factor * r.value, factor * r.low, factor * r.high};
}

static void time_row(const sheet *out, const char *name, const json_t *rows) {
    table_row(out->times, "%s %.0f %.4g %.4g %.0f", name, rows_median(rows, "items"),
              1e-6 * rows_median(rows, "cpu_time"), 1e9 / rows_median(rows, "items_per_second"),
              1e-6 * rows_median(rows, "max_bytes_used"));
}

/* Returns the bytes that `over` held. */
static double play(const sheet *out, match m) {
    peer_timing found = peer_timing_run(out->result, (contender){&ONE_THREAD, m.under},
                                        (contender){&ONE_THREAD, m.over}, m.rounds);
    const double items = rows_median(found.rows[0], "items") / rows_median(found.rows[1], "items");
    target_row(out->targets, m.measure, scaled(found.time, m.scale * items), m.target, m.is_least);
    time_row(out, m.over, found.rows[1]);
    time_row(out, m.under, found.rows[0]);
    const double bytes = rows_median(found.rows[1], "max_bytes_used");
    peer_timing_free(&found);
    return bytes;
}

static void share_of_peak(const sheet *out) {
    peer_timing found = peer_timing_run(out->result, (contender){&ONE_THREAD, HEXAHEDRA},
                                        (contender){&ONE_THREAD, "peak/multiply-add"}, 8);
    const double force = rows_median(found.rows[0], "flops");
    const double peak = rows_median(found.rows[1], "flops");
    target_row(out->targets, "Degree-1 force, percent of the arithmetic peak",
               scaled(found.time, 100 * force / peak), NAN, true);
    result_finding(out->result,
                   "The peak is %.1f GFLOP/s, in independent multiply-adds at the vector width in "
                   "use. A hexahedron takes %.0f operations.",
                   peak / rows_median(found.rows[1], "cpu_time"), force / pow(32, 3));
    peer_timing_free(&found);
}

static void threads(const sheet *out) {
    const char *name = "force/degree-1/3d/300k";
    peer_timing found = peer_timing_run(out->result, (contender){&TWO_THREADS, name},
                                        (contender){&ONE_THREAD, name}, 8);
    target_row(out->targets, "Force on a 64³ grid, one thread over two (real time)", found.time,
               1.7, true);
    result_finding(out->result,
                   "The two threads had %.2f processors between them. Much under 2 means that the "
                   "machine was too busy for that figure.",
                   rows_median(found.rows[0], "cpu_time") /
                       rows_median(found.rows[0], "real_time"));
    peer_timing_free(&found);
}

json_t *kernels_result(void) {
    json_t *result = result_new(
        "kernels", "How fast are the kernels, beside LAPACKE, GSL and the processor's peak?",
        "Each ratio is of CPU times that were taken in turn on one processor, on one thread. "
        "dgesvd "
        "is the bare call, with its workspace given, and is spared forming R. rk1imp and "
        "implicit-euler take the same eight backward Euler steps of a system of 1,600 unknowns.");
    const sheet out = {result, targets_new(result, "targets"),
                       table_new(result, "times",
                                 "The times behind each ratio, in pairs. An item is a rotation, a "
                                 "node, or a node for one step.",
                                 "workload:Workload|items:Items|ms:CPU (ms)|ns_an_item:ns an "
                                 "item|megabytes:Peak (MB)")};
    const match matches[] = {
        {"dgesvd over one 3 × 3 rotation", "lapacke/dgesvd", "rotation/polar/3d", 200, true, 16, 1},
        {"dgesvd over one hexahedron's force", "lapacke/dgesvd", HEXAHEDRA, 15, true, 16,
         pow(32.0 / 33, 3)},
        {"Force a node, degree 2 over degree 1", "force/degree-2/3d/40k", HEXAHEDRA, 1, false, 8,
         1},
        {"Force a node, degree 3 over degree 1", "force/degree-3/3d/40k", HEXAHEDRA, 1, false, 8,
         1},
        {"Force a node, degree 4 over degree 1", "force/degree-4/3d/40k", HEXAHEDRA, 1, false, 8,
         1},
        {"Force a node, nodal over degree 1", "force/nodal/3d/40k", HEXAHEDRA, 1, false, 8, 1},
        /* One of rk1imp's steps is two of backward Euler. */
        {"A backward Euler step, rk1imp over implicit-euler", "gsl/rk1imp/2d/400",
         "implicit/fixed/2d/400", 100, true, 5, 0.5},
    };
    for (size_t m = 0; m < sizeof matches / sizeof *matches; m++)
        play(&out, matches[m]);
    const double bytes =
        play(&out, (match){"Explicit step a node, 1,000,000 nodes over 100,000",
                           "explicit/fixed/3d/1M", "explicit/fixed/3d/100k", 1.5, false, 5, 1});
    target_row(out.targets, "Peak memory of that run, kB a node",
               (ratio){1e-3 * bytes / pow(101, 3), NAN, NAN}, 2, false);
    threads(&out);
    share_of_peak(&out);
    return result;
}
