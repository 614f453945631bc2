/* The library's stages, as a program uses them. */
#include "flexy/flexy.h"
#include "tests/support/test.h"

#include <string.h>

static void bar(const flexy_point *point, const void *context, double x[3]) {
    (void)context;
    x[0] = 1.5 * point->box[0];
    x[1] = 0.2 * point->box[1];
}

static const flexy_support SUPPORTS[] = {{{{true}, {0}}},
                                         {{{true}, {1}}, {false, true}, {.constant = {0.03}}}};

static flexy_problem pulled_bar(void) {
    flexy_problem problem = flexy_problem_defaults();
    problem.body.map.function = bar;
    problem.material.young = 80;
    problem.material.poisson = 0;
    problem.supports = SUPPORTS;
    problem.support_count = LENGTH(SUPPORTS);
    return problem;
}

static flexy_state *pull(const flexy_problem *problem, flexy_model **model) {
    flexy_state *state;
    const flexy_static_options statics = flexy_static_defaults();
    ck_assert_int_eq(flexy_model_new(problem, model, NULL), FLEXY_OK);
    ck_assert_int_eq(flexy_state_new(*model, &state, NULL), FLEXY_OK);
    ck_assert_int_eq(flexy_solve_static(state, &statics, NULL), FLEXY_OK);
    return state;
}

TEST(a_stage_follows_a_plain_model_and_outlives_it) {
    const flexy_problem problem = pulled_bar();
    flexy_model *first, *second;
    flexy_state *pulled = pull(&problem, &first), *ringing;
    const flexy_stage release = {FLEXY_AT_ONCE, .supports = (const bool[]){true, false}};
    ck_assert_int_eq(flexy_stage_new(&problem, &release, pulled, &second, &ringing, NULL),
                     FLEXY_OK);
    flexy_state_free(pulled);
    flexy_model_free(first);
    flexy_dynamic_options motion = flexy_dynamic_defaults();
    motion.end = 0.1;
    motion.frames = 1;
    ck_assert_int_eq(flexy_solve_dynamic(ringing, &motion, NULL), FLEXY_OK);
    const flexy_balance *balance = flexy_balances(ringing);
    ASSERT_NEAR((balance->kinetic + balance->stored) / (80 * 0.2 / 1.5 * 0.03 * 0.03 / 2), 1, 1e-5);
    ck_assert(balance->kinetic > balance->stored / 2);
    flexy_state_free(ringing);
    flexy_model_free(second);
}

TEST_EACH(a_stage_that_cannot_follow_is_refused, 4) {
    flexy_problem problem = pulled_bar();
    flexy_model *first, *second;
    flexy_state *pulled = pull(&problem, &first), *next;
    flexy_stage stage = {FLEXY_RAMP};
    problem.body.cells[0] += _i == 0;
    problem.support_count -= _i == 1;
    stage.reserved[0] = _i == 2 ? &stage : NULL;
    if (_i == 3)
        memset(&stage.transition, 1, sizeof stage.transition);
    ck_assert_int_eq(flexy_stage_new(&problem, &stage, pulled, &second, &next, NULL),
                     FLEXY_INVALID);
    ck_assert(!second && !next);
    flexy_state_free(pulled);
    flexy_model_free(first);
}

TEST(buckling_refuses_a_body_that_has_not_settled) {
    const flexy_problem problem = pulled_bar();
    flexy_model *first, *second;
    flexy_state *pulled = pull(&problem, &first), *next;
    const flexy_stage release = {FLEXY_PERTURB, .supports = (const bool[]){true, false}};
    ck_assert_int_eq(flexy_stage_new(&problem, &release, pulled, &second, &next, NULL), FLEXY_OK);
    double factor;
    ck_assert_int_eq(flexy_solve_buckling(next, 1, &factor, NULL, NULL), FLEXY_INVALID);
    flexy_state_free(next);
    flexy_model_free(second);
    flexy_state_free(pulled);
    flexy_model_free(first);
}
