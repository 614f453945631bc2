#include "bench/peers/cube.h"

#include "bench/measure/child.h"
#include "bench/peers/peers.h"
#include "flexy/flexy.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MODE_COUNT = 6 };

static const char SCRIPT[] = {
#include "cube.inc"
    0};

static cube_answer failed(const char *cause) {
    cube_answer answer = {{NAN, NAN}, NAN, 0, {NAN, NAN, NAN}, NAN};
    snprintf(answer.failure, sizeof answer.failure, "%.199s", cause);
    return answer;
}

static void unit_cube(const flexy_point *point, const void *context, double X[3]) {
    (void)context;
    memcpy(X, point->box, sizeof point->box);
}

static flexy_problem cube_problem(const cube_job *job) {
    static const flexy_support wall = {{.pinned = {true}}};
    static flexy_load weight;
    weight = (flexy_load){FLEXY_BODY_FORCE, .value = {{0, -CUBE_LOAD}}};
    flexy_problem problem = flexy_problem_defaults();
    problem.body = (flexy_body){3, {.function = unit_cube}, {job->cells, job->cells, job->cells}};
    problem.material.law = flexy_law_named(job->analysis == CUBE_STATIC ? "stvk" : "hooke");
    problem.material.poisson = CUBE_POISSON;
    if (job->analysis != CUBE_STATIC)
        problem.method.alignment = flexy_alignment_named("classical");
    problem.supports = &wall;
    problem.loads = &weight;
    problem.support_count = 1;
    problem.load_count = job->analysis != CUBE_MODES;
    return problem;
}

/* The norm of the sum of two nodal forces over that of the second, off the wall. */
static double imbalance(const flexy_model *model, const double *internal, const double *applied) {
    double left = 0, whole = 0;
    for (size_t node = 0, nodes = flexy_node_count(model, NULL); node < nodes; node++) {
        if (flexy_node_point(model, node).box[0] == 0)
            continue;
        for (size_t dof = 3 * node; dof < 3 * node + 3; dof++) {
            left += pow(internal[dof] + applied[dof], 2);
            whole += pow(applied[dof], 2);
        }
    }
    return sqrt(left / whole);
}

/* Each of these stops the clock, and then checks its answer in `space`: two nodal vectors, and one
 * for each mode. */
static flexy_status find_modes(const flexy_model *model, flexy_state *state, double *space,
                               cube_answer *answer, flexy_error *error) {
    const size_t dofs = 3 * flexy_node_count(model, NULL);
    double frequencies[MODE_COUNT], *inertia = space + dofs, *shape = inertia + dofs;
    flexy_status status = flexy_solve_modes(state, MODE_COUNT, frequencies, shape, error);
    answer->time = stopwatch_read(answer->time);
    for (int m = 0; m < MODE_COUNT && status == FLEXY_OK; m++, shape += dofs) {
        status = flexy_force_variation(state, shape, 1, 0, space, error);
        for (size_t dof = 0; dof < dofs; dof++)
            inertia[dof] =
                pow(2 * M_PI * frequencies[m], 2) * flexy_node_mass(model, dof / 3) * shape[dof];
        const double residual = imbalance(model, space, inertia);
        answer->residual =
            residual > answer->residual || isnan(residual) ? residual : answer->residual;
    }
    return status;
}

static flexy_status find_equilibrium(const flexy_model *model, flexy_state *state, double *space,
                                     cube_answer *answer, flexy_error *error) {
    const size_t dofs = 3 * flexy_node_count(model, NULL);
    const flexy_static_options options = flexy_static_defaults();
    const flexy_status status = flexy_solve_static(state, &options, error);
    answer->time = stopwatch_read(answer->time);
    answer->iterations = (int)flexy_work_done(state).iterations;
    memcpy(answer->corner, flexy_displacement(state) + dofs - 3, sizeof answer->corner);
    flexy_internal_force(state, space);
    flexy_load_force(state, space + dofs);
    answer->residual = imbalance(model, space, space + dofs);
    return status;
}

static void solve_job(const void *question, void *found) {
    const cube_job *job = question;
    const bool is_modal = job->analysis == CUBE_MODES;
    if (job->threads > 1) /* the call restarts OpenBLAS's threads, which spin on our CPU time */
        flexy_set_threads(job->threads);
    cube_answer answer = {stopwatch_start()};
    const flexy_problem problem = cube_problem(job);
    flexy_model *model = NULL;
    flexy_state *state = NULL;
    flexy_error error = {.message = "not enough memory"};
    double *space = malloc((is_modal ? 2 + MODE_COUNT : 2) * (size_t)cube_nodes(job->cells) *
                           sizeof(double[3]));
    const bool solved = space && flexy_model_new(&problem, &model, &error) == FLEXY_OK &&
                        flexy_state_new(model, &state, &error) == FLEXY_OK &&
                        (is_modal ? find_modes : find_equilibrium)(model, state, space, &answer,
                                                                   &error) == FLEXY_OK;
    *(cube_answer *)found = solved ? answer : failed(error.message);
    flexy_state_free(state);
    flexy_model_free(model);
    free(space);
}

cube_answer flexy_solve_cube(cube_job job) {
    cube_answer answer = failed("its process died, perhaps for lack of memory");
    const double bytes = run_forked(solve_job, &job, &answer, sizeof answer);
    answer.bytes = answer.failure[0] ? NAN : bytes;
    return answer;
}

/* Returns its exit status, or -1; `said` is its output, or NULL if that is no JSON. */
static int run_script(const char *python, int cells, const char *folder, json_t **said) {
    const double numbers[] = {cells, CUBE_POISSON, CUBE_LOAD, flexy_static_defaults().tolerance};
    char texts[4][32];
    for (int k = 0; k < 4; k++)
        snprintf(texts[k], sizeof texts[k], "%.17g", numbers[k]);
    int channel[2], status;
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, channel) != 0)
        return -1;
    const pid_t process =
        child_start((launch){(const char *[]){python, "-c", SCRIPT, texts[0], texts[1], texts[2],
                                              texts[3], folder, NULL},
                             NULL, channel[1], 1});
    close(channel[1]);
    *said = json_loadfd(channel[0], 0, NULL);
    close(channel[0]);
    return process > 0 && waitpid(process, &status, 0) == process && WIFEXITED(status)
               ? WEXITSTATUS(status)
               : -1;
}

cube_answer fenicsx_solve_cube(int cells, const char *folder) {
    const char *named = getenv("FLEXY_PYTHON");
    json_t *said = NULL;
    const int status =
        run_script(named && *named ? named : "/usr/bin/python3", cells, folder, &said);
    cube_answer answer = {{NAN, NAN}, .residual = NAN};
    double *u = answer.corner;
    if (status == CANNOT_START)
        answer = failed("it is not installed; Debian's is python3-dolfinx, and FLEXY_PYTHON can "
                        "name another Python that has it");
    else if (status != 0 || json_unpack(said, "{s:F, s:F, s:i, s:[FFF]}", "seconds",
                                        &answer.time.cpu, "bytes", &answer.bytes, "iterations",
                                        &answer.iterations, "corner", u, u + 1, u + 2) != 0)
        answer = failed("its script, which is written for release 0.5, gave no answer");
    json_decref(said);
    return answer;
}
