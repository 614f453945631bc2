#include "flexy/flexy.h"
#include "flexy/openblas.h"
#include "tests/support/test.h"

#include <omp.h>

static void slab(const flexy_point *point, const void *context, double X[3]) {
    (void)context;
    X[0] = 3 * point->box[0] + 0.2 * point->box[1];
    X[1] = 1.1 * point->box[1];
    X[2] = 0.7 * point->box[2];
}

/* Wide enough for OpenBLAS to share its factorisation among threads, if it may. */
static void bend(bool is_symmetric, double u[9]) {
    const flexy_place tip = flexy_face(0, 1);
    flexy_problem problem = flexy_problem_defaults();
    problem.body = (flexy_body){.dim = 3, .map = {.function = slab}, .cells = {8, 7, 7}};
    problem.material.young = 1e4;
    problem.material.poisson = 0.3;
    problem.method.alignment = flexy_alignment_named("classical");
    problem.method.scheme = flexy_scheme_named(is_symmetric ? "variational" : "nodal");
    problem.supports = &(flexy_support){.place = flexy_face(0, 0)};
    problem.loads = &(flexy_load){.kind = FLEXY_FORCE, .place = tip, .value.constant = {0, -2, 1}};
    problem.support_count = problem.load_count = 1;
    const flexy_static_options options = flexy_static_defaults();
    flexy_model *model = NULL;
    flexy_state *state = NULL;
    flexy_error error;
    ck_assert(!flexy_model_new(&problem, &model, &error) &&
              !flexy_state_new(model, &state, &error) &&
              !flexy_solve_static(state, &options, &error) &&
              !flexy_probe(state, FLEXY_DISPLACEMENT, &tip, u, &error));
    flexy_state_free(state);
    flexy_model_free(model);
}

TEST_EACH(a_programs_own_blas_threads_change_no_bit_and_are_given_back, 2) {
    double alone[9], threaded[9];
    bend(_i, alone);
    openblas_set_num_threads(3);
    bend(_i, threaded);
    ck_assert_int_eq(openblas_get_num_threads(), 3);
    ck_assert(alone[1] < 0);
    ck_assert_mem_eq(alone, threaded, 3 * sizeof *alone);
}

TEST(the_count_of_threads_is_the_one_asked_for) {
    flexy_set_threads(3);
    ck_assert_int_eq(omp_get_max_threads(), 3);
    ck_assert_int_eq(openblas_get_num_threads(), 1);
}
