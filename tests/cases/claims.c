#include "cases/commands/claims.h"
#include "reports/result.h"
#include "tests/support/test.h"

#include <string.h>

static const json_t *verdict_on(const json_t *verdicts, const char *claim) {
    for (size_t v = 0; v < json_array_size(verdicts); v++)
        if (strcmp(text_at(json_array_get(verdicts, v), "claim"), claim) == 0)
            return json_array_get(verdicts, v);
    return NULL;
}

/* The orders of the hanging rod with each second derivative. */
static const struct {
    double partial, printed;
    verdict outcome;
    const char *expected;
} RODS[] = {{0, 2, PASS, "confirmed"},
            {0, 0, PASS, "limited"},
            {2, 0, FAIL, "refuted"},
            {0, 0, SKIPPED, "untested"},
            {NAN, 0, FAIL, "untested"}};

TEST_EACH(a_verdict_follows_the_measured_values, LENGTH(RODS)) {
    json_t *result = result_new("curved-rod", "", "");
    result_check(result, "hanging.partial.2d", RODS[_i].partial, 0, 0, RODS[_i].outcome, "");
    result_check(result, "hanging.printed.2d", RODS[_i].printed, 0, 0, PASS, "");
    result_check(result, "hanging.covariant.2d", 2, 0, 0, PASS, "");
    claims_judge(result);
    json_t *results = json_pack("[o]", result), *verdicts = claims_gather(results);
    ck_assert_str_eq(text_at(verdict_on(verdicts, "second-derivative"), "verdict"),
                     RODS[_i].expected);
    ck_assert_str_eq(text_at(verdict_on(verdicts, "half-curl"), "verdict"), "untested");
    if (RODS[_i].partial == 2)
        ASSERT_CONTAINS(text_at(verdict_on(verdicts, "second-derivative"), "evidence"),
                        "has failed");
    json_decref(verdicts);
    json_decref(results);
}

/* What the thesis's method does in the gallery: its gain of energy in example 8, the floor's excess
 * in example 5, and the share of the weight that the supports carry in example 3. */
static const struct {
    double gain, excess, carried;
    const char *stiff, *recovery, *arch;
} GALLERIES[] = {{0, 0.001, 1.01, "confirmed", "confirmed", "confirmed"},
                 {0.78, -0.06, -0.61, "limited", "limited", "refuted"},
                 {INFINITY, NAN, 1, "untested", "untested", "confirmed"}};

TEST_EACH(a_picture_confirms_nothing_unless_its_forces_balance, LENGTH(GALLERIES)) {
    json_t *result = result_new("gallery", "", "");
    result_check(result, "3.arch.original", 0.08, 0, 1, PASS, "");
    result_check(result, "5.distortion.original", 0.04, 0, 1, PASS, "");
    result_measure(result, "thesis.8.time", 12);
    result_measure(result, "thesis.8.centre.y", 0.4999);
    result_measure(result, "thesis.8.energy-rise", GALLERIES[_i].gain);
    result_measure(result, "thesis.5.unbalanced", GALLERIES[_i].excess);
    result_measure(result, "thesis.3.base.y", GALLERIES[_i].carried);
    claims_judge(result);
    const json_t *verdicts = json_object_get(result, "claims");
    ck_assert_str_eq(text_at(verdict_on(verdicts, "stiff-solids"), "verdict"), GALLERIES[_i].stiff);
    ck_assert_str_eq(text_at(verdict_on(verdicts, "recovery"), "verdict"), GALLERIES[_i].recovery);
    ck_assert_str_eq(text_at(verdict_on(verdicts, "upward-arch"), "verdict"), GALLERIES[_i].arch);
    ASSERT_CONTAINS(text_at(verdict_on(verdicts, "stiff-solids"), "caveat"), "gains energy");
    json_decref(result);
}
