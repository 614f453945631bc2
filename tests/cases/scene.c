#include "cases/output/simulation.h"
#include "tests/support/capture.h"

#include <string.h>

static const char GOOD[] = "title: A beam\n"
                           "parameters: {L: 10, E: 1e6}\n"
                           "body:\n"
                           "  map: [L*u, v]\n"
                           "  cells: [4, 1]\n"
                           "material: {young: E, poisson: 0.3}\n"
                           "method: {degree: 2}\n"
                           "supports:\n"
                           "  - at: {u: 0}\n"
                           "loads:\n"
                           "  - {at: {u: 1}, force: [0, -1]}\n"
                           "analysis: {type: static}\n"
                           "probes:\n"
                           "  tip: {at: {u: 1}, quantity: displacement}\n"
                           "expect:\n"
                           "  tip.y: {value: 1, rtol: 0.1}\n";

static void write_changed(const char *from, const char *to) {
    char text[8192];
    const char *at = strstr(GOOD, from);
    ck_assert_msg(at != NULL, "%s is not in the scene", from);
    snprintf(text, sizeof text, "%.*s%s%s", (int)(at - GOOD), GOOD, to, at + strlen(from));
    write_text("s.yaml", text);
}

/* What the reader and the library say against s.yaml; "" if it will do. */
static const char *complaint(void) {
    const int kept = begin_capture();
    scene *opened = scene_open("s.yaml", NULL);
    const flexy_status status = opened ? scene_check(opened) : FLEXY_INVALID;
    scene_free(opened);
    const char *said = end_capture(kept);
    ck_assert_msg((status == FLEXY_OK) == !*said, "status %d with: %s", status, said);
    return said;
}

static const struct {
    const char *from, *to, *place, *cause;
} BAD[] = {
    {"material", "materail", "6:1", "nearest is 'material'"},
    {"poisson", "poison", "6:22", "nearest is 'poisson'"},
    {"  cells", "  map: [u, v]\n  cells", "5:3", "repeated"},
    {"L*u", "l*u", "4:9", "nearest is 'L'"},
    {"L*u", "sinn(u)", "4:9", "nearest is 'sin'"},
    {"L*u", "u=3", "4:9", "lone '='"},
    {"L*u", "L*u*t", "4:9", "cannot depend on t"},
    {"L*u", "L*w", "4:9", "no coordinate w"},
    {"L*u", "u**2", "4:9", "with ^"},
    {"L*u", "(u", "4:9", "lacks a ')'"},
    {"L*u", "u +", "4:9", "not a formula"},
    {"L*u", "atan2(u,v)", "4:9", "in quotes"},
    {"L*u", "'sin(u, v)'", "4:9", "number of arguments"},
    {"L*u", "u*(1 - u)", "4:8", "folds"},
    {"L*u", "1/u", "4:8", "not finite"},
    {"L*u", "v", "4:8", "flattens"},
    {"young: E", "young: 1.5GPa", "6:19", "no units"},
    {"young: E", "young: 210 000", "6:19", "no separators"},
    {"young: E", "young: 0", "6:19", "positive"},
    {"young: E", "young: 1 - 2*t", "6:19", "at t = 0.5"},
    {"young: E", "young: 1e999", "6:19", "not finite"},
    {"young: E", "young: 0x10", "6:19", "follows a number"},
    {"young: E, ", "", "6:1", "needs 'young'"},
    {"0.3", "0,3", "6:31", "decimal point"},
    {"0.3", "'0,3'", "6:31", "decimal point"},
    {"0.3", "0.5", "6:31", "between -1 and 0.5"},
    {"0.3", "-1", "6:31", "between -1 and 0.5"},
    {"0.3", "0.3, density: -1", "6:45", "positive"},
    {"0.3", "0.3, density: x - 1", "6:45", "positive"},
    {"0.3", "0.3, stiffness: []", "6:12", "either"},
    {"0.3", "0.3, law: rubber", "6:41", "neo-hookean"},
    {"[0, -1]", "[0, -1, 0]", "11:25", "has 3 values"},
    {"[0, -1]", "-1", "11:25", "list of 2"},
    {"[0, -1]", "[0, 1/(x - 10)]", "11:5", "not finite"},
    {"force: [0, -1]", "force: [0, -1], pressure: 1", "11:34", "one kind"},
    {"force: [0, -1]", "force: [0, -1], follow: true", "11:34", "only with a pressure"},
    {"force: [0, -1]", "gravity: [0, -1]", "11:10", "acts on cells"},
    {"{u: 0}", "{u: 0.1}", "9:9", "between the cell boundaries"},
    {"{u: 0}", "{u: 2}", "9:13", "outside"},
    {"{u: 0}", "{u:0}", "9:10", "colon and a space"},
    {"{u: 0}", "{u: 0}\n    fix: [z]", "10:11", "no direction z"},
    {"  - at: {u: 0}", "  at: {u: 0}", "9:3", "is a list"},
    {"[4, 1]", "[4.5, 1]", "5:11", "whole number"},
    {"[4, 1]", "[0, 1]", "5:11", "at least one"},
    {"[4, 1]", "[1e6, 1e6]", "5:10", "memory"},
    {"[4, 1]", "[1e30, 1]", "5:11", "limit"},
    {"degree: 2", "degree: 7", "7:18", "from 1 to 6"},
    {"degree: 2", "degree: 2, scheme: nodal", "7:10", "only with"},
    {"degree: 2", "boundary: plain", "7:10", "only with"},
    {"degree: 2", "delta: 0.5", "7:10", "only with"},
    {"degree: 2", "alignment: locale", "7:21", "nearest is 'local'"},
    {"type: static", "type: static, end: 1", "12:26", "only with"},
    {"type: static", "type: dynamic", "12:1", "needs 'end'"},
    {"type: static", "type: dynamic, end: 1, step: 0.1, tolerance: 1e-3", "12:46", "not both"},
    {"type: static", "type: dynamic, end: 1, integrator: euler, control: original", "12:63",
     "for rk45"},
    {"L: 10", "x: 10", "2:14", "taken"},
    {"L: 10", "u: 10", "2:14", "taken"},
    {"L: 10", "L: E", "2:17", "not defined above"},
    {"tip.y", "tip.z", "16:3", "no column"},
    {"tip.y", "frequency.1", "16:3", "type: modes"},
    {"rtol: 0.1", "rtol: 0.1, time: 0.3", "16:38", "not one that is reported"},
    {", rtol: 0.1", "", "16:10", "'rtol' or 'atol'"},
    {"displacement", "energy", "14:9", "takes no 'at'"},
    {"  cells", "\tcells", "5:1", "tabs"},
    {"A beam", "A b\xE9\x61m", "1:12", "UTF-8"},
    {"A beam", "&a [*a]", "1:12", "refers to itself"},
    {"A beam", "[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]", "1:39",
     "limit of 32"},
    {"method:", "---\nmethod:", "8:1", "second document"},
};

TEST_EACH(bad_input_is_placed_and_explained, LENGTH(BAD)) {
    write_changed(BAD[_i].from, BAD[_i].to);
    const char *said = complaint();
    char place[32];
    snprintf(place, sizeof place, "s.yaml:%s: ", BAD[_i].place);
    ASSERT_CONTAINS(said, place);
    ASSERT_CONTAINS(said, BAD[_i].cause);
}

TEST(files_past_the_limits_are_refused) {
    ASSERT_STATUS(shell("head -c 1100000 /dev/zero | tr '\\0' '#' >s.yaml"), 0);
    ASSERT_CONTAINS(complaint(), "limit of 1 MB");
    ASSERT_STATUS(
        shell("echo 'a0: &a0 [1, 1, 1, 1, 1, 1]' >s.yaml; for i in 0 1 2 3 4 5 6 7 8 9 10 11; do "
              "echo \"a$((i + 1)): &a$((i + 1)) [*a$i, *a$i, *a$i, *a$i, *a$i, *a$i]\"; done "
              ">>s.yaml"),
        0);
    ASSERT_CONTAINS(complaint(), "aliases counted in full");
    write_text("s.yaml", "# nothing\n");
    ASSERT_CONTAINS(complaint(), "empty");
}

static const struct {
    const char *formula;
    double value;
} FORMULAS[] = {{"1E+6", 1e6},
                {".5", 0.5},
                {"'2'", 2},
                {"+3.", 3},
                {"010", 10},
                {"5 + -2^2", 1},
                {"2^3^2", 512},
                {"2^-1", 0.5},
                {"1 + (-L)^2", 101},
                {"pi", M_PI},
                {"log(exp(2))", 2},
                {"'max(1, L)'", 10},
                {"'L > 3 ? 4 : 5'", 4},
                {"3 − 1", 2},
                {"sqrt (4)", 2},
                {"floor(2.7)", 2},
                {"1/2", 0.5},
                {"L >= 10", 1},
                {"ceil(2.2)", 3},
                {"rint(2.6)", 3},
                {"'pow(2, 5)'", 32},
                {"'hypot(5, 12)'", 13},
                {"'mod(17, 5)'", 2},
                {"'min(7, L)'", 7},
                {"'atan2(1, -1)'", 0.75 * M_PI},
                {"log2(8) + log10(100) + ln(1)", 5},
                {"abs(-3) + sign(-2)", 2},
                {"1 + (L > 3 && L < 5) + 2*(L > 3 || L < 5)", 3},
                {"12 / 3 / 2 - 1 - 0.5", 0.5},
                {"7 # a comment\n ", 7}};

TEST_EACH(formulas_mean_what_they_say, LENGTH(FORMULAS)) {
    char young[100];
    snprintf(young, sizeof young, "young: %s", FORMULAS[_i].formula);
    write_changed("young: E", young);
    scene *opened = scene_open("s.yaml", NULL);
    ck_assert_ptr_nonnull(opened);
    ASSERT_NEAR(opened->problem.material.young, FORMULAS[_i].value, 4e-16 * FORMULAS[_i].value);
    scene_free(opened);
}

TEST(a_negative_parameter_is_squared_whole_and_may_be_greek) {
    write_changed("E: 1e6", "α: -3, E: α^2");
    scene *opened = scene_open("s.yaml", NULL);
    ck_assert_ptr_nonnull(opened);
    ASSERT_NEAR(opened->problem.material.young, 9, 0);
    scene_free(opened);
}

TEST(settings_reach_parameters_keys_and_items) {
    write_text("s.yaml", GOOD);
    const char *const set[] = {"E=2*L",
                               "body.cells=[3, 2]",
                               "loads.0.force=[1, 2]",
                               "expect.tip.y.value=5",
                               "material.damping=0.5",
                               "method.scheme=nodal",
                               "title=A: b"};
    scene *opened =
        scene_open("s.yaml", &(scene_changes){set, .set_count = LENGTH(set), .level = 1});
    ck_assert_ptr_nonnull(opened);
    ASSERT_NEAR(opened->problem.material.young, 20, 0);
    ASSERT_NEAR(opened->problem.material.damping, 0.5, 0);
    ASSERT_NEAR(opened->problem.loads[0].value.constant[1], 2, 0);
    ASSERT_NEAR(opened->expectations[0].value, 5, 0);
    ck_assert_int_eq(opened->problem.body.cells[0], 6);
    ck_assert_str_eq(opened->problem.method.scheme->name, "nodal");
    ck_assert_str_eq(opened->title, "A: b");
    scene_free(opened);
}

static scene *open_changed(const char *from, const char *to) {
    write_changed(from, to);
    scene *opened = scene_open("s.yaml", NULL);
    ck_assert_ptr_nonnull(opened);
    return opened;
}

TEST(a_formula_sees_each_coordinate_under_its_own_name) {
    write_text("s.yaml", "body: {map: [u, v, w], cells: [1, 1, 1]}\n"
                         "material: {young: 1, poisson: 0}\n"
                         "loads: [{body_force: [u + 10*v + 100*w, x + 10*y + 100*z, t]}]\n");
    scene *opened = scene_open("s.yaml", NULL);
    ck_assert_ptr_nonnull(opened);
    const flexy_field *load = &opened->problem.loads[0].value;
    double value[3];
    load->function(&(flexy_point){{1, 2, 3}, {4, 5, 6}, 7}, load->context, value);
    ck_assert(value[0] == 321 && value[1] == 654 && value[2] == 7 && load->timed);
    scene_free(opened);
}

TEST(what_a_scene_leaves_out_takes_the_documented_default) {
    scene *opened = open_changed("method: {degree: 2}\n", "");
    const flexy_problem *problem = &opened->problem;
    ck_assert_str_eq(problem->method.scheme->name, "variational");
    ck_assert_str_eq(problem->method.alignment->name, "local");
    ck_assert_str_eq(problem->method.rotation->name, "polar");
    ck_assert_str_eq(problem->material.law->name, "hooke");
    ck_assert_str_eq(opened->dynamics.integrator->name, "rk45");
    ck_assert(problem->method.degree == 2 && problem->method.sweeps == 1);
    ck_assert(problem->method.delta == 0.1 && !problem->body.plane_stress);
    ck_assert(problem->material.density == 1 && problem->material.damping == 0);
    ck_assert(opened->statics.steps == 1 && opened->mode_count == 6);
    ck_assert(opened->dynamics.frames == 100 && opened->dynamics.tolerance == 1e-6);
    scene_free(opened);
}

TEST(the_options_of_a_method_reach_the_library) {
    scene *opened = open_changed(
        "degree: 2", "degree: 5, alignment: window, delta: 0.37, rotation: curl, sweeps: 3");
    const flexy_method *method = &opened->problem.method;
    ck_assert_str_eq(method->alignment->name, "window");
    ck_assert_str_eq(method->rotation->name, "curl");
    ck_assert(method->degree == 5 && method->delta == 0.37 && method->sweeps == 3);
    scene_free(opened);
}

static const struct {
    const char *text;
    flexy_method switches;
} SWITCHES[] = {{"interior: navier", {.interior = FLEXY_NAVIER}},
                {"interior: simplified", {.interior = FLEXY_SIMPLIFIED}},
                {"differences: central", {.differences = FLEXY_CENTRAL}},
                {"differences: forward", {.differences = FLEXY_FORWARD}},
                {"boundary: mixed", {.boundary = FLEXY_MIXED}},
                {"boundary: plain", {.boundary = FLEXY_PLAIN}},
                {"second_derivative: covariant", {.second_derivative = FLEXY_COVARIANT}},
                {"second_derivative: partial", {.second_derivative = FLEXY_PARTIAL}},
                {"second_derivative: printed", {.second_derivative = FLEXY_PRINTED}}};

TEST_EACH(a_switch_turns_itself_and_no_other, LENGTH(SWITCHES)) {
    const char *scheme = _i % 2 ? "nodal" : "original";
    scene *opened =
        open_changed("degree: 2", formatted("scheme: %s, %s", scheme, SWITCHES[_i].text));
    const flexy_method *found = &opened->problem.method, *wanted = &SWITCHES[_i].switches;
    ck_assert_str_eq(found->scheme->name, scheme);
    ck_assert(found->interior == wanted->interior && found->differences == wanted->differences);
    ck_assert(found->boundary == wanted->boundary);
    ck_assert(found->second_derivative == wanted->second_derivative);
    scene_free(opened);
}

TEST_EACH(the_options_of_a_motion_reach_the_library, 2) {
    scene *opened =
        open_changed("type: static",
                     formatted("type: dynamic, end: 2.5, frames: 7, tolerance: 3e-4, control: %s",
                               _i ? "original" : "standard"));
    const flexy_dynamic_options *how = &opened->dynamics;
    ck_assert(how->end == 2.5 && how->frames == 7 && how->tolerance == 3e-4 && how->step == 0);
    ck_assert_int_eq(how->control, _i ? FLEXY_CONTROL_ORIGINAL : FLEXY_CONTROL_STANDARD);
    scene_free(opened);
}

TEST(the_limits_of_the_iterations_and_steps_reach_the_library) {
    scene *opened = open_changed("type: static", "type: static, tolerance: 3e-7, iterations: 41");
    ck_assert(opened->statics.tolerance == 3e-7 && opened->statics.iterations == 41);
    scene_free(opened);
    opened =
        open_changed("type: static", "type: dynamic, end: 2, longest_step: 0.03, iterations: 17");
    const flexy_dynamic_options *how = &opened->dynamics;
    ck_assert(how->longest_step == 0.03 && how->iterations == 17 && how->step == 0);
    scene_free(opened);
    opened = open_changed("force: [0, -1]", "force: [0, -y], resolution: 730");
    ck_assert(opened->problem.loads[0].selection->resolution == 730);
    scene_free(opened);
}

TEST(every_built_in_scene_is_sound) {
    int count = 0;
    for (const built_in_scene *each = BUILT_IN_SCENES; each->name; each++, count++) {
        scene *opened = scene_built_in(each->name, NULL);
        ck_assert_msg(opened && scene_check(opened) == FLEXY_OK, "%s", each->name);
        scene_free(opened);
    }
    ck_assert_int_gt(count, 0);
}

TEST_EACH(a_mutated_scene_is_read_or_refused_with_its_place, 4) {
    seed_random(_i);
    int refused = 0;
    for (int case_run = 0; case_run < 250; case_run++) {
        char text[2 * sizeof GOOD];
        mutate(GOOD, text, sizeof text);
        write_text("s.yaml", text);
        const char *said = complaint();
        ck_assert_msg(!*said || strncmp(said, "s.yaml:", 7) == 0, "%s for:\n%s", said, text);
        refused += *said != '\0';
    }
    ck_assert(refused > 100 && refused < 250);
}

TEST_EACH(a_probes_name_may_have_200_bytes_and_no_more, 2) {
    write_changed("probes:\n", formatted("probes:\n  p%0*d: {quantity: centre}\n", 199 + _i, 7));
    ck_assert((strstr(complaint(), "1 to 200 bytes") != NULL) == _i);
}
