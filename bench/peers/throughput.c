/* Force throughput against size. Each size is timed in turn with one anchor, and is scaled by the
 * anchor's median time, so that a busy spell does not bend a curve. */
#include "bench/judge/record.h"
#include "bench/peers/peers.h"
#include "reports/figure.h"
#include "reports/table.h"

static const char ANCHOR[] = "force/degree-1/3d/1k";
static const char *const SIZES[] = {"1k", "5k", "40k", "300k", "1M"};

/* The pens are the catalogue's. */
static const struct {
    const char *name;
    pen pen;
} METHODS[] = {{"degree-1", {"variational, degree 1", BLUE, 5}},
               {"degree-2", {"variational, degree 2", BLUE, 0}},
               {"degree-4", {"variational, degree 4", BLUE, 3}},
               {"nodal", {"nodal", GREEN, 1}},
               {"simplex", {"simplex", SKY, 4}}};

enum {
    SIZE_COUNT = sizeof SIZES / sizeof *SIZES,
    METHOD_COUNT = sizeof METHODS / sizeof *METHODS,
    POINTS = 2 * METHOD_COUNT * SIZE_COUNT
};

typedef struct {
    double items, anchors, bytes; /* the second is its time, in those of the anchor */
} point;

static point measure(json_t *result, const char *name, int rounds, json_t *anchor_rows) {
    const side plain = {0};
    peer_timing found =
        peer_timing_run(result, (contender){&plain, ANCHOR}, (contender){&plain, name}, rounds);
    const point at = {rows_median(found.rows[1], "items"), found.time.value,
                      rows_median(found.rows[1], "max_bytes_used")};
    json_array_extend(anchor_rows, found.rows[0]);
    peer_timing_free(&found);
    return at;
}

static void present(json_t *result, const point *at, point dgesvd, double anchor_ns) {
    json_t *table = table_new(result, "throughput", "One force evaluation, on one thread.",
                              "method:Method|dim:Dim.|nodes:Nodes|ns_a_node:ns a node|megabytes:"
                              "Peak (MB)");
    json_t *figure =
        figure_new(result, "throughput-plot",
                   "Force throughput against size, on one thread. The level line is "
                   "the rate of bare 3 × 3 dgesvd calls, as if a node needed just one.",
                   2);
    for (int dim = 2; dim <= 3; dim++) {
        json_t *panel = figure_plot(figure, dim == 2 ? "2D" : "3D", (axis){"Nodes", LOG10},
                                    (axis){"Nodes a second", LOG10});
        for (int m = 0; m < METHOD_COUNT; m++) {
            json_t *series = panel_series(panel, METHODS[m].pen, MARKED_LINE);
            for (int s = 0; s < SIZE_COUNT; s++, at++) {
                const double ns = anchor_ns * at->anchors / at->items;
                table_row(table, "%s %d %.0f %.3g %.0f", METHODS[m].pen.label, dim, at->items, ns,
                          1e-6 * at->bytes);
                series_point(series, at->items, 1e9 / ns);
            }
        }
        if (dim == 2)
            continue;
        json_t *level = panel_series(panel, (pen){"LAPACKE dgesvd", BLACK, 1}, LINE);
        series_point(level, at[-SIZE_COUNT].items, 1e9 * dgesvd.items / anchor_ns / dgesvd.anchors);
        series_point(level, at[-1].items, 1e9 * dgesvd.items / anchor_ns / dgesvd.anchors);
    }
}

json_t *throughput_result(void) {
    json_t *result = result_new("throughput", "Does the force keep its speed as the grid grows?",
                                "A square or cube on a warped grid, turned through a radian and "
                                "strained by up to 20%.");
    json_t *anchor_rows = json_array();
    point points[POINTS];
    for (int p = 0; p < POINTS; p++) {
        char name[64];
        snprintf(name, sizeof name, "force/%s/%dd/%s", METHODS[p / SIZE_COUNT % METHOD_COUNT].name,
                 2 + p / (SIZE_COUNT * METHOD_COUNT), SIZES[p % SIZE_COUNT]);
        points[p] = measure(result, name, p % SIZE_COUNT < 3 ? 4 : 2, anchor_rows);
    }
    const point dgesvd = measure(result, "lapacke/dgesvd", 4, anchor_rows);
    present(result, points, dgesvd, rows_median(anchor_rows, "cpu_time"));
    json_decref(anchor_rows);
    return result;
}
