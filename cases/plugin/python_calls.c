#include "cases/plugin/python_calls.h"

#include "cases/plugin/watchdog.h"
#include "reports/result.h"

#include <stdlib.h>
#include <string.h>

#define PARTS(...) ((const message_part[]){__VA_ARGS__, {0}})

/* One that has started. Its address is its number in Python. */
typedef struct {
    python_process *python;
} instance;

static message_part doubles(size_t count, const double *values) {
    return (message_part){values, count * sizeof *values};
}

static message exchange(const instance *own, message_kind kind, const message_part *parts) {
    const message reply = python_exchange(own->python, kind, (size_t)own, parts);
    if (reply.kind == EXCEPTION)
        watchdog_fail(reply.bytes);
    return reply;
}

static const double *numbers_in(message reply, size_t count) {
    if (reply.size != count * sizeof(double))
        watchdog_fail("sent Flexy an array of the wrong size");
    return reply.bytes;
}

static void call(const instance *own, message_kind kind, const message_part *parts, size_t count,
                 double *answer) {
    memcpy(answer, numbers_in(exchange(own, kind, parts), count), count * sizeof *answer);
}

static json_t *list_of(size_t count, const double *values) {
    json_t *list = json_array();
    for (size_t k = 0; k < count; k++)
        json_array_append_new(list, json_real(values[k]));
    return list;
}

static json_t *describe_block(const flexy_element_block *block, size_t dim) {
    static const char *const shapes[] = {
        [FLEXY_TRIANGLE] = "triangle", "quadrilateral", "tetrahedron", "hexahedron"};
    json_t *nodes = json_array();
    for (size_t k = 0; k < block->count * block->nodes_each; k++)
        json_array_append_new(nodes, json_integer((json_int_t)block->nodes[k]));
    return json_pack("{ss si so so so so}", "shape", shapes[block->shape], "degree", block->degree,
                     "nodes", nodes, "reference",
                     list_of(block->nodes_each * dim, block->reference), "lam",
                     list_of(block->count, block->lambda), "mu", list_of(block->count, block->mu));
}

static json_t *describe_mesh(const flexy_mesh *mesh) {
    json_t *blocks = json_array();
    for (size_t b = 0; b < mesh->block_count; b++)
        json_array_append_new(blocks, describe_block(&mesh->blocks[b], (size_t)mesh->dim));
    return json_pack("{si sf sf s{si si s[iii] so so}}", "dim", mesh->dim, "lam", mesh->lambda,
                     "mu", mesh->mu, "mesh", "dim", mesh->dim, "degree", mesh->degree, "shape",
                     mesh->shape[0], mesh->shape[1], mesh->shape[2], "rest",
                     list_of(mesh->nodes * (size_t)mesh->dim, mesh->rest), "blocks", blocks);
}

const char *python_start(const double *parameters, const flexy_mesh *mesh, void **state) {
    static phrase refusal;
    python_method *method = *state;
    json_t *given = mesh ? describe_mesh(mesh) : json_object();
    for (size_t k = 0; method->parameters[k].name; k++)
        json_object_set_new(given, method->parameters[k].name, json_real(parameters[k]));
    char *text = json_dumps(given, JSON_COMPACT);
    json_decref(given);
    instance *own = text ? malloc(sizeof *own) : NULL;
    refusal = phrase_of("there is not enough memory");
    if (own) {
        own->python = &method->python;
        const message reply =
            python_exchange(own->python, ASK_START, (size_t)own, PARTS({text, strlen(text)}));
        refusal = reply.kind == EXCEPTION ? phrase_of("start() %s", (const char *)reply.bytes)
                                          : (phrase){""};
    }
    free(text);
    if (*refusal.text) {
        free(own);
        return refusal.text;
    }
    *state = own;
    return NULL;
}

void python_stop(void *state) {
    exchange(state, ASK_STOP, NULL);
    free(state);
}

void python_extract(int dim, size_t count, const double *F, double *R, const flexy_method *method) {
    if (count == 0)
        return;
    for (size_t k = 0; !method->rotation->remembers && k < 9 * count; k++)
        R[k] = k % 9 % 4 == 0;
    call(method->state, ASK_EXTRACT,
         PARTS(doubles(1, &(double){dim}), doubles(9 * count, F), doubles(9 * count, R)), 9 * count,
         R);
}

/* The parts end early where there is no dH. */
static void call_law(const flexy_moduli *moduli, message_kind kind, size_t count,
                     const double *const given[4], double *answer) {
    const double constants[] = {moduli->dim, moduli->lambda, moduli->mu};
    message_part parts[6] = {doubles(3, constants)};
    for (int k = 0; k < 4; k++)
        parts[k + 1] = doubles(9 * count, given[k]);
    call(moduli->state, kind, parts, kind == ASK_ENERGY ? count : 9 * count, answer);
}

static void energies(const flexy_moduli *moduli, size_t count, const double *H, const double *R,
                     double *W) {
    call_law(moduli, ASK_ENERGY, count, (const double *[4]){H, R}, W);
}

static void stresses(const flexy_moduli *moduli, size_t count, const double *H, const double *R,
                     double *P) {
    call_law(moduli, ASK_STRESS, count, (const double *[4]){H, R}, P);
}

static void variations(const flexy_moduli *moduli, size_t count, const double *H, const double *R,
                       const double *dH, const double *dR, double *dP) {
    call_law(moduli, ASK_VARIATION, count, (const double *[4]){H, R, dH, dR}, dP);
}

const struct flexy_array_calls PYTHON_ARRAYS = {energies, stresses, variations};

static double point_energy(const flexy_moduli *moduli, const double *H, const double *R) {
    double W;
    energies(moduli, 1, H, R, &W);
    return W;
}

static void point_stress(const flexy_moduli *moduli, const double *H, const double *R, double *P) {
    stresses(moduli, 1, H, R, P);
}

static void point_variation(const flexy_moduli *moduli, const double *H, const double *R,
                            const double *dH, const double *dR, double *dP) {
    variations(moduli, 1, H, R, dH, dR, dP);
}

const flexy_law PYTHON_LAW = {
    .energy = point_energy, .stress = point_stress, .variation = point_variation};

static size_t dofs_of(const flexy_mesh *mesh) {
    return mesh->nodes * (size_t)mesh->dim;
}

static double body_energy(const flexy_mesh *mesh, const double *u) {
    double W;
    call(mesh->state, ASK_ENERGY, PARTS(doubles(dofs_of(mesh), u)), 1, &W);
    return W;
}

static void body_force(const flexy_mesh *mesh, const double *u, double *f) {
    call(mesh->state, ASK_FORCE, PARTS(doubles(dofs_of(mesh), u)), dofs_of(mesh), f);
}

static void body_variation(const flexy_mesh *mesh, const double *u, const double *du, double *df) {
    const size_t dofs = dofs_of(mesh);
    call(mesh->state, ASK_VARIATION, PARTS(doubles(dofs, u), doubles(dofs, du)), dofs, df);
}

const flexy_scheme PYTHON_SCHEME = {
    .energy = body_energy, .force = body_force, .variation = body_variation};

/* Answers what Python asks for during a step, in the first spare vector. Returns how many doubles.
 */
static size_t serve(const flexy_motion *motion, message asked) {
    const size_t n = motion->count;
    double *answer = motion->spare;
    if (asked.kind == ASK_FORCE) {
        const double *x = numbers_in(asked, 1 + 2 * n);
        motion->force(motion, x[0], x + 1, x + 1 + n, answer);
        return n;
    }
    if (asked.kind == ASK_FACTOR) {
        const double *x = numbers_in(asked, 4 + 2 * n);
        *answer = motion->factor(motion, x[0], x + 4, x + 4 + n, x[1], x[2], x[3]);
        return 1;
    }
    motion->solve(motion, memcpy(answer, numbers_in(asked, n), asked.size));
    return n;
}

bool python_step(const flexy_motion *motion, double t, double h, double *u, double *v) {
    const size_t n = motion->count;
    for (size_t dof = 0; dof < n; dof++)
        motion->spare[dof] = motion->constrained[dof];
    const double numbers[] = {motion->dim, (double)motion->steps, t, h};
    message reply = exchange(motion->state, ASK_STEP,
                             PARTS(doubles(4, numbers), doubles(n, u), doubles(n, v),
                                   doubles(n, motion->mass), doubles(n, motion->spare)));
    while (reply.kind != ANSWER)
        reply =
            exchange(motion->state, ANSWER, PARTS(doubles(serve(motion, reply), motion->spare)));
    if (reply.size == 0)
        return false;
    const double *next = numbers_in(reply, 2 * n);
    memcpy(u, next, n * sizeof *u);
    memcpy(v, next + n, n * sizeof *v);
    return true;
}
