/* The large solves: against FEniCSx, and against each other. They are too long to repeat, so their
 * ratios have no interval. */
#include "bench/peers/cube.h"
#include "bench/peers/peers.h"
#include "reports/table.h"

#include <math.h>

/* Cells along an edge, in full and when quick. */
enum { SMALL, MEDIUM, LARGE, SIZES };
static const int CELLS[2][SIZES] = {{16, 24, 50}, {3, 4, 6}};

/* Six digits between the programs. A residual weighs the stiffest modes most, and so is far above
 * the displacement's error. */
static const double AGREEMENT = 1e-6, STATIC_RESIDUAL = 1e-5, MODAL_RESIDUAL = 1e-3;

typedef struct {
    json_t *result, *solves, *targets;
    bool is_quick;
} report;

static report report_new(const char *name, const char *question, bool is_quick) {
    json_t *result = result_new(
        name, question,
        "A unit cube with E = 1 and ν = 0.3, of degree 2, is clamped on one face under a body "
        "force of 0.02 along that face. Times run from making the mesh to the answer. Each solve "
        "is timed once, so the ratios have no interval.");
    json_t *solves = table_new(result, "solves", "Each has a process of its own.",
                               "solve:Solve|unknowns:Unknowns|threads:Threads|iterations:Newton "
                               "iterations|cpu:CPU (s)|real:Clock (s)|megabytes:Peak (MB)");
    return (report){result, solves, targets_new(result, "targets"), is_quick};
}

static int unknowns(const report *self, int size) {
    return 3 * (int)cube_nodes(CELLS[self->is_quick][size]);
}

static void add_target(const report *self, const char *measure, double found, double target,
                       bool is_least) {
    target_row(self->targets, measure, (ratio){found, NAN, NAN}, self->is_quick ? NAN : target,
               is_least);
}

/* Returns whether the answer is right. */
static bool record(const report *self, const char *name, cube_job job, const cube_answer *answer,
                   double error, double tolerance, const char *reason) {
    char check[64];
    snprintf(check, sizeof check, "%s.cells-%d.threads-%d", name, job.cells, job.threads);
    const verdict outcome = answer->failure[0] ? ERROR : error <= tolerance ? PASS : FAIL;
    result_check(self->result, check, error, 0, tolerance, outcome,
                 answer->failure[0] ? answer->failure : reason);
    if (outcome != ERROR)
        table_row(self->solves, "%s %d %d %d %.3g %.3g %.0f", name, 3 * (int)cube_nodes(job.cells),
                  job.threads, answer->iterations, answer->time.cpu, answer->time.real,
                  1e-6 * answer->bytes);
    return outcome == PASS;
}

/* A wrong answer has no time and no size. */
static cube_answer flexy(const report *self, cube_analysis analysis, int size, int threads) {
    static const char *const names[] = {"flexy", "linear", "modes"};
    static cube_answer known[2][CUBE_MODES + 1][SIZES][2];
    const cube_job job = {analysis, CELLS[self->is_quick][size], threads};
    cube_answer *kept = &known[self->is_quick][analysis][size][threads - 1];
    if (kept->bytes == 0) {
        progress_show((double)size / SIZES, "Flexy solves the cube");
        *kept = flexy_solve_cube(job);
        progress_clear();
    }
    cube_answer answer = *kept;
    if (!record(self, names[analysis], job, &answer, answer.residual,
                analysis == CUBE_MODES ? MODAL_RESIDUAL : STATIC_RESIDUAL,
                "the residual of the answer that was timed"))
        answer.time.cpu = answer.time.real = answer.bytes = NAN;
    return answer;
}

static double corner_gap(const cube_answer *a, const cube_answer *b) {
    const double *u = a->corner, *v = b->corner;
    return hypot(hypot(u[0] - v[0], u[1] - v[1]), u[2] - v[2]) / hypot(hypot(u[0], u[1]), u[2]);
}

json_t *fenicsx_result(const char *folder, bool is_quick) {
    const report self =
        report_new("fenicsx", "How much sooner than FEniCSx is a large cube solved?", is_quick);
    result_finding(self.result,
                   "Both take St Venant-Kirchhoff's law, and iterate until Newton's update is "
                   "within 1e-9 of the displacement. FEniCSx has conjugate gradients to 1e-4 under "
                   "GAMG, with the six rigid modes. Its start-up and the compiling of its forms, "
                   "with -O3 -march=native, are not counted.");
    for (int size = SMALL; size <= MEDIUM; size++) {
        const cube_job job = {CUBE_STATIC, CELLS[is_quick][size], 1};
        progress_show((double)size / SIZES, "FEniCSx solves the cube");
        const cube_answer theirs = fenicsx_solve_cube(job.cells, folder);
        progress_clear();
        const cube_answer ours = theirs.failure[0] ? theirs : flexy(&self, CUBE_STATIC, size, 1);
        const bool agree = record(&self, "fenicsx", job, &theirs, corner_gap(&ours, &theirs),
                                  AGREEMENT, "both programs move the free corner alike");
        char measure[64];
        snprintf(measure, sizeof measure, "FEniCSx over Flexy, %d unknowns", unknowns(&self, size));
        add_target(&self, measure, agree ? theirs.time.cpu / ours.time.cpu : NAN, 12, true);
    }
    return self.result;
}

json_t *memory_result(bool is_quick) {
    const report self = report_new("memory", "How much memory does a large solve take?", is_quick);
    const double bytes = flexy(&self, CUBE_STATIC, MEDIUM, 1).bytes;
    add_target(&self, "peak memory, in kB a node", 3e-3 * bytes / unknowns(&self, MEDIUM), 4,
               false);
    return self.result;
}

json_t *scaling_result(bool is_quick) {
    const report self =
        report_new("scaling", "Does a solve's time grow only as its unknowns do?", is_quick);
    const double medium = flexy(&self, CUBE_STATIC, MEDIUM, 1).time.cpu / unknowns(&self, MEDIUM);
    const double large = flexy(&self, CUBE_STATIC, LARGE, 1).time.cpu / unknowns(&self, LARGE);
    add_target(&self, "time an unknown, the larger over the smaller", large / medium, 1.5, false);
    return self.result;
}

json_t *threads_result(bool is_quick) {
    const report self = report_new("threads", "What does a second thread gain?", is_quick);
    const double one = flexy(&self, CUBE_STATIC, LARGE, 1).time.real;
    const double two = flexy(&self, CUBE_STATIC, LARGE, 2).time.real;
    add_target(&self, "time by the clock, one thread over two", one / two, 1.6, true);
    return self.result;
}

json_t *modes_result(bool is_quick) {
    const report self =
        report_new("modes", "What do six modes cost, beside one linear solve?", is_quick);
    const double linear = flexy(&self, CUBE_LINEAR, SMALL, 1).time.cpu;
    const double modes = flexy(&self, CUBE_MODES, SMALL, 1).time.cpu;
    add_target(&self, "six modes, over one linear static solve", modes / linear, 15, false);
    return self.result;
}
