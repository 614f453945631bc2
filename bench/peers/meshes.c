/* What it costs to read a mesh and set it up, beside solving on it. */
#include "bench/measure/stopwatch.h"
#include "bench/peers/peers.h"
#include "cases/input/mesh/mesh_file.h"
#include "flexy/flexy.h"
#include "reports/file.h"
#include "reports/table.h"

#include <gsl/gsl_randist.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROUNDS = 5, FORCES = 5, SIZES = 2 };

/* Six tetrahedra a cube: 97,500 and 998,250. */
static const int CUBES[SIZES][3] = {{25, 25, 26}, {55, 55, 55}};
static const double SIDE[3] = {1.3, 0.9, 0.7};

static void write_nodes(FILE *out, const int n[3], const int *tag, int count, gsl_rng *random) {
    fprintf(out, "$Nodes\n%d\n", count);
    for (int node = 0; node < count; node++) {
        const int at[3] = {node % (n[0] + 1), node / (n[0] + 1) % (n[1] + 1),
                           node / (n[0] + 1) / (n[1] + 1)};
        fprintf(out, "%d", tag[node]);
        for (int a = 0; a < 3; a++)
            fprintf(out, " %.16g",
                    SIDE[a] * (at[a] + (at[a] % n[a] ? gsl_ran_flat(random, -0.15, 0.15) : 0)) /
                        n[a]);
        fputc('\n', out);
    }
    fputs("$EndNodes\n", out);
}

static void write_elements(FILE *out, const int n[3], const int *tag, const int *order, int count) {
    static const int PATHS[6][3] = {{0, 1, 2}, {1, 0, 2}, {0, 2, 1},
                                    {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    const int stride[3] = {1, n[0] + 1, (n[0] + 1) * (n[1] + 1)};
    fprintf(out, "$Elements\n%d\n", count);
    for (int e = 0; e < count; e++) {
        const int cube = (order[e] - 1) / 6;
        int node = cube % n[0] + cube / n[0] % n[1] * stride[1] + cube / n[0] / n[1] * stride[2];
        fprintf(out, "%d 4 2 1 1 %d", e + 1, tag[node]);
        for (int k = 0; k < 3; k++)
            fprintf(out, " %d", tag[node += stride[PATHS[order[e] % 6][k]]]);
        fputc('\n', out);
    }
    fputs("$EndElements\n", out);
}

static int *shuffled(gsl_rng *random, int count) {
    int *order = malloc((size_t)count * sizeof *order);
    for (int k = 0; order && k < count; k++)
        order[k] = k + 1;
    if (order)
        gsl_ran_shuffle(random, order, (size_t)count, sizeof *order);
    return order;
}

/* As text, in random order: the worst that a mesher could do. */
static bool write_mesh(const char *file, const int n[3]) {
    const int nodes = (n[0] + 1) * (n[1] + 1) * (n[2] + 1), elements = 6 * n[0] * n[1] * n[2];
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    int *tag = shuffled(random, nodes), *order = shuffled(random, elements);
    FILE *out = tag && order ? fopen(file, "w") : NULL;
    if (out) {
        fputs("$MeshFormat\n2.2 0 8\n$EndMeshFormat\n", out);
        write_nodes(out, n, tag, nodes, random);
        write_elements(out, n, tag, order, elements);
    }
    free(tag);
    free(order);
    gsl_rng_free(random);
    return out && fclose(out) == 0;
}

typedef struct {
    double read, setup, force, bytes, mass;
} cost;

static void twisted(const flexy_point *point, const void *context, double x[3]) {
    (void)context;
    const double *X = point->rest;
    x[0] = 1.1 * X[0];
    x[1] = X[1] * cos(X[0]) - X[2] * sin(X[0]);
    x[2] = X[1] * sin(X[0]) + X[2] * cos(X[0]);
}

/* Only for a child, which leaves the freeing to its exit. */
static cost set_up(const char *file) {
    const timing start = stopwatch_start();
    const mesh_file *mesh = mesh_file_read(file, (mesh_request){0});
    cost found = {stopwatch_read(start).cpu, NAN, NAN, NAN, NAN};
    flexy_problem problem = flexy_problem_defaults();
    problem.body = (flexy_body){3, .mesh = mesh ? &mesh->arrays : NULL};
    problem.method.degree = 1;
    problem.supports = &(flexy_support){
        .selection = &(flexy_selection){sizeof(flexy_selection), .rest = {{true}}}};
    problem.loads = &(flexy_load){FLEXY_GRAVITY, .value = {{0, 0, -1}}};
    problem.support_count = problem.load_count = 1;
    problem.initial_position.function = twisted;
    flexy_model *model;
    flexy_state *state;
    if (flexy_model_new(&problem, &model, NULL) || flexy_state_new(model, &state, NULL))
        return found;
    found.setup = stopwatch_read(start).cpu;
    const size_t nodes = flexy_node_count(model, NULL);
    double *force = calloc(3 * nodes, sizeof *force);
    const timing forces = stopwatch_start();
    for (int k = 0; force && k < FORCES; k++)
        flexy_internal_force(state, force);
    found.force = force ? stopwatch_read(forces).cpu / FORCES : NAN;
    found.mass = 0;
    for (size_t node = 0; node < nodes; node++)
        found.mass += flexy_node_mass(model, node);
    free(force);
    return found;
}

static void set_up_job(const void *file, void *found) {
    *(cost *)found = set_up(file);
}

static cost set_up_apart(const char *file) {
    cost found = {NAN, NAN, NAN, NAN, NAN};
    const double bytes = run_forked(set_up_job, file, &found, sizeof found);
    found.bytes = bytes;
    return found;
}

static void present(json_t *result, cost found[ROUNDS][SIZES]) {
    double ratios[3][ROUNDS];
    json_t *table = table_new(result, "costs", "The last round.",
                              "cells:Tetrahedra|read:Reading (s)|setup:With the set-up "
                              "(s)|force:One force (s)|megabytes:Peak (MB)");
    for (int s = 0; s < SIZES; s++) {
        const cost last = found[ROUNDS - 1][s];
        const double error = fabs(last.mass / (SIDE[0] * SIDE[1] * SIDE[2]) - 1);
        table_row(table, "%d %.3g %.3g %.3g %.0f", 6 * CUBES[s][0] * CUBES[s][1] * CUBES[s][2],
                  last.read, last.setup, last.force, 1e-6 * last.bytes);
        result_check(result, s ? "mass.large" : "mass.small", error, 0, 1e-9,
                     error <= 1e-9 ? PASS : FAIL, "the mesh that was timed fills its block");
    }
    for (int round = 0; round < ROUNDS; round++) {
        const cost small = found[round][0], large = found[round][1];
        ratios[0][round] = large.setup / large.force;
        ratios[1][round] = large.setup / small.setup;
        ratios[2][round] = large.bytes / small.bytes;
    }
    json_t *targets = targets_new(result, "targets");
    target_row(targets, "reading and set-up, in forces", paired_ratio(ratios[0], ROUNDS, PEER_RISK),
               100, false);
    target_row(targets, "their time, for ten times the cells",
               paired_ratio(ratios[1], ROUNDS, PEER_RISK), 15, false);
    target_row(targets, "their memory, for ten times the cells",
               paired_ratio(ratios[2], ROUNDS, PEER_RISK), 15, false);
}

json_t *meshes_result(const char *folder) {
    json_t *result =
        result_new("meshes", "What does it cost to read a mesh and set it up?",
                   "A block of linear tetrahedra, numbered at random, is read from a text file, "
                   "clamped and loaded. Times are CPU times on one thread.");
    const path file[SIZES] = {path_in(folder, "tetrahedra-small", ".msh"),
                              path_in(folder, "tetrahedra-large", ".msh")};
    if (write_mesh(file[0].text, CUBES[0]) && write_mesh(file[1].text, CUBES[1])) {
        cost found[ROUNDS][SIZES];
        for (int k = 0; k < ROUNDS * SIZES; k++)
            found[k / SIZES][k % SIZES] = set_up_apart(file[k % SIZES].text);
        present(result, found);
    } else {
        result_error(result, "the meshes could not be written");
    }
    for (int s = 0; s < SIZES; s++)
        remove(file[s].text);
    return result;
}
