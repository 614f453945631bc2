#include "tests/support/shell.h"

#include <stdio.h>

#define COMPILE "cc -O2 -shared -fPIC -I\"$SOURCE/solver/include\""

static void build_example(const char *name) {
    ASSERT_STATUS(shell(COMPILE " \"$SOURCE/cases/examples/%s.c\" -o %s.so -lm", name, name), 0);
}

/* Builds p.so from an example that sed has edited. */
static void build_edited(const char *name, const char *edit) {
    write_text("edit.sed", edit);
    ASSERT_STATUS(shell("sed -f edit.sed \"$SOURCE/cases/examples/%s.c\" > p.c && "
                        "! cmp -s p.c \"$SOURCE/cases/examples/%s.c\" && " COMPILE
                        " -include math.h -include stdlib.h -include signal.h -include unistd.h "
                        "p.c -o p.so -lm",
                        name, name),
                  0);
}

static const char *verdict_of(const char *check) {
    return shell("grep ',%s,' o/checks.csv | cut -d, -f6 | tr -d '\\n'", check).out;
}

TEST(qr_is_drawn_beside_the_others_and_only_its_promises_are_checks) {
    build_example("qr");
    const outcome run = shell("flexy verify extractors patch --quick --plugin qr.so --out o");
    ASSERT_STATUS(run, 0);
    ASSERT_CONTAINS(read_text("o/extractors/families.csv"), "\nqr,stretched,3,");
    ck_assert_str_eq(csv_text("o/patch/errors.csv", "method", -1), "qr");
    ck_assert_str_eq(verdict_of("plugin.qr.proper.stretched.3d"), "pass");
    ck_assert_str_eq(shell("grep -c 'plugin.qr.\\(polar\\|stress\\)' o/checks.csv").out, "0\n");
    ASSERT_CONTAINS(read_text("o/plugin-verdicts/properties.csv"),
                    "qr,polar,\"missed, not promised\",2,4,extractors");
    /* Stretched by s at φ from x, the first column is turned by φ − atan(tan φ / s). */
    const double direction = 50 * M_PI / 180;
    ASSERT_NEAR(csv_number("o/extractors/plugins.csv", "value", -2), 0, 1e-12);
    ASSERT_NEAR(csv_number("o/extractors/plugins.csv", "value", -1),
                (direction - atan(tan(direction) / 1.5)) * 180 / M_PI, 1e-10);
    ASSERT_CONTAINS(read_text("o/run.json"), "\"file\": \"qr.so\"");
}

TEST(single_precision_passes_at_its_stated_accuracy_and_not_without) {
    const char *verify = "flexy verify patch conservation tangent --quick --out o --plugin";
    build_example("triangles");
    ASSERT_STATUS(shell("%s triangles.so", verify), 0);
    ck_assert_str_eq(verdict_of("plugin.triangles.energy.2d"), "pass");
    build_edited("triangles", "/\\.accuracy/d");
    ASSERT_STATUS(shell("flexy verify patch --quick --out o --plugin p.so"), 1);
    ck_assert_str_eq(verdict_of("plugin.triangles.stress.2d"), "fail");
}

/* The example, the edit, the case, and the check that must fail. Each promise is broken once. */
static const char *const WRONG[][4] = {
    {"qr", "s/= FLEXY_PROPER/= FLEXY_POLAR/", "extractors", "qr.polar.stretched.2d"},
    {"qr", "s/= x.j. \\* y.k. -/= 2 * x[j] * y[k] -/", "extractors", "qr.proper.rigid.3d"},
    {"qr", "s/= FLEXY_PROPER/= FLEXY_ISOTROPIC/", "rigid-rotation", "qr.rest-turned.3d"},
    {"qr", "s/= FLEXY_PROPER/= FLEXY_UNIFORM/", "patch", "qr.stress.2d"},
    {"qr", "s/= FLEXY_PROPER/= FLEXY_KEEPS_ENERGY/", "tangent", "qr.gradient.2d"},
    {"cell", "s/turns = true/turns = false/", "rigid-rotation", "cell.force.2d"},
    {"cell", "s/order = 2/order = 3/", "manufactured", "cell.l2.2d"},
    {"cell", "s/+= share/+= 0.1 * F[9 * p + k] * F[9 * p + k] + share/", "tangent",
     "cell.tangent.2d"},
    {"cell", "s/= FLEXY_INVARIANT/= FLEXY_KEEPS_ANGULAR_MOMENTUM/", "conservation",
     "cell.angular-momentum.2d"},
    {"stiffening", "s/moduli->lambda/moduli->mu/", "waves", "stiffening.speed.p.2d"},
    {"triangles", "s/one->area \\* (F/one->area * (n ? 1 : 1.01f) * (F/", "conservation",
     "triangles.momentum.2d"}};

TEST_EACH(a_broken_promise_is_status_1, LENGTH(WRONG)) {
    build_edited(WRONG[_i][0], WRONG[_i][1]);
    ASSERT_STATUS(shell("flexy verify %s --quick --plugin p.so --out o", WRONG[_i][2]), 1);
    char check[64];
    snprintf(check, sizeof check, "plugin.%s", WRONG[_i][3]);
    ck_assert_str_eq(verdict_of(check), "fail");
    ASSERT_CONTAINS(read_text("o/plugin-verdicts/properties.csv"), "BROKEN");
}

#define IN_EXTRACT(code) "s/(void)dim, (void)method;/" code "/"
#define AT_LOAD(code) "$a __attribute__((constructor)) static void early(void) { " code " }"

/* The example, the edit, the key that chooses it, and the cause. */
static const char *const FAULTY[][4] = {
    {"qr", IN_EXTRACT("raise(SIGABRT);"), "method.rotation",
     "extract() of the extractor qr crashed"},
    {"qr", IN_EXTRACT("_exit(0);"), "method.rotation", "crashed: it exited with status 0"},
    {"qr", IN_EXTRACT("for (;;) pause();"), "method.rotation", "time limit of 0.5 s"},
    {"qr", "s/= y.i.;/= NAN;/", "method.rotation", "extractor qr returned NaN"},
    {"cell", "s/+= share/+= NAN/", "method.alignment",
     "blend() of the alignment cell returned NaN"},
    {"stiffening", "s/factor = exp/factor = NAN * exp/; s/.promises =/.equals = \"stvk\", &/",
     "material.law", "law stiffening returned NaN"},
    {"triangles",
     "s/^    for (size_t t = 0; t < .*/static int n; if (f \\&\\& ++n > 1) *f = NAN;&/;"
     "s/^static double energy.*/& double *f = 0;/",
     "method.scheme", "force() of the scheme triangles returned NaN"},
    {"triangles", "s/(void)parameters;/abort();/", "method.scheme", "start() of the scheme"},
    {"qr", AT_LOAD("abort();"), "method.rotation", "as p.so was loaded, the plug-in crashed"},
    {"qr", AT_LOAD("for (;;) pause();"), "method.rotation", "was loaded, the plug-in hangs"}};

TEST_EACH(a_crash_a_hang_or_nan_is_status_3_with_the_cause, LENGTH(FAULTY)) {
    const char *const *fault = FAULTY[_i];
    build_edited(fault[0], fault[1]);
    const char *const commands[] = {"verify patch cook --quick", "run cantilever",
                                    "study cantilever --levels 1"};
    for (int c = 0; c < LENGTH(commands); c++) {
        char choice[64] = "";
        if (c > 0)
            snprintf(choice, sizeof choice, "--set %s=%s --set method.degree=1", fault[2],
                     fault[0]);
        const outcome run =
            shell("flexy %s %s --plugin p.so --time-limit 0.5 --no-figures --out %s", commands[c],
                  choice, c ? "r" : "o");
        ASSERT_STATUS(run, 3);
        ASSERT_CONTAINS(run.err, fault[3]);
    }
    ASSERT_CONTAINS(shell("grep '^patch,plugin.*,error,' o/checks.csv").out, fault[3]);
    ck_assert_str_eq(verdict_of("exact.nodal.3d"), "pass");
    ASSERT_STATUS(shell("grep -q '^cook,.*,pass,' o/checks.csv"), 0);
}

TEST(a_crash_leaves_the_claims_and_the_next_plugin_alone) {
    build_edited("qr", IN_EXTRACT("abort();"));
    build_example("cell");
    ASSERT_STATUS(shell("flexy verify rigid-rotation --quick --out alone"), 0);
    ASSERT_STATUS(
        shell("flexy verify rigid-rotation --quick --plugin p.so --plugin cell.so --out o"), 3);
    ASSERT_STATUS(shell("cmp alone/claims.csv o/claims.csv"), 0);
    ck_assert_str_eq(verdict_of("plugin.cell.turned.3d"), "pass");
}

/* The edit of qr.c, and the cause. */
static const char *const REFUSED[][2] = {
    {"/^FLEXY_PLUGIN/s/.*/const void *other = \\&qr;/", "no plug-in"},
    {"/^FLEXY_PLUGIN/i #undef FLEXY_INTERFACE\\n#define FLEXY_INTERFACE 99", "version 99"},
    {"s/.extractor = &qr/.law = 0/", "exports no method"},
    {"s/.extractor = &qr/&, .reserved = {\"\"}/", "later release"},
    {"s/\"qr\"/\"polar\"/", "name of a built-in"},
    {"s/\"qr\"/\"..\\/q r\"/", "needs a name"},
    {"/\\.extract =/d", "lacks its function"},
    {"s/.promises =/.accuracy = 0.1, &/", "accuracy from 0 to 1e-4"},
    {"s/= FLEXY_PROPER/= FLEXY_KEEPS_MOMENTUM/", "FLEXY_KEEPS_MOMENTUM, which cannot be checked"},
    {IN_EXTRACT("extern void absent(void); absent();"), "absent"}};

TEST_EACH(what_is_no_sound_plugin_is_status_2, LENGTH(REFUSED)) {
    build_edited("qr", REFUSED[_i][0]);
    const outcome run = shell("flexy verify --plugin p.so");
    ASSERT_STATUS(run, 2);
    ASSERT_CONTAINS(run.err, REFUSED[_i][1]);
    ck_assert(!file_exists("flexy-out"));
}

TEST(misuse_of_a_plugin_is_status_2) {
    static const char *const misuses[][2] = {
        {"verify --plugin absent.so", "cannot read absent.so"},
        {"list --plugin edit.sed", "no plug-in"},
        {"list --plugin cell.so --plugin ./cell.so", "already"},
        {"verify extractors cook --plugin cell.so", "no check applies to the alignment cell"},
        {"verify patch --quick --plugin p.so", "it promises nothing"},
        {"list --plugin cell.so --parameter share=2", "from 0 to 1"},
        {"list --plugin cell.so --parameter shear=1", "they have cell.share"},
        {"list --plugin cell.so --parameter share=half", "NAME=NUMBER"},
        {"run cantilever --set method.alignment=cell", "cell"},
        {"run cantilever --plugin cell.so --set method.alignment=cel", "'cell'"},
        {"run cantilever --plugin cell.so --set method.parameters.share=1", "no plug-in that"},
        {"run cantilever --plugin cell.so --set 'method={alignment: cell, parameters: {share: 3}}'",
         "from 0 to 1"}};
    build_example("cell");
    build_edited("qr", "/\\.traits/d");
    for (int i = 0; i < LENGTH(misuses); i++) {
        const outcome run = shell("flexy %s", misuses[i][0]);
        ASSERT_STATUS(run, 2);
        ASSERT_CONTAINS(run.err, misuses[i][1]);
    }
}

TEST(parameters_come_from_the_command_line_and_from_scenes) {
    build_example("cell");
    ASSERT_CONTAINS(shell("flexy list --plugin cell.so --parameter cell.share=0.25").out,
                    "parameter share = 0.25, from 0 to 1");
    ASSERT_STATUS(
        shell("flexy study cantilever --plugin cell.so --vary method.alignment=local,cell "
              "--vary method.parameters.share=0,0.5 --no-figures --out s"),
        0);
    const double local = csv_number("s/study.csv", "tip.y", 0);
    const double half = csv_number("s/study.csv", "tip.y", 3);
    ASSERT_NEAR(csv_number("s/study.csv", "tip.y", 2), local, 1e-8);
    ck_assert(fabs(half - local) > 1e-7);
    ASSERT_STATUS(shell("flexy run cantilever --plugin cell.so --parameter share=0.5 "
                        "--set method.alignment=cell --no-figures --out r"),
                  0);
    ASSERT_NEAR(csv_number("r/probes.csv", "tip.y", -1), half, 1e-9);
    ASSERT_CONTAINS(read_text("r/run.json"), "\"share\": 0.5");
}

TEST(a_scene_that_names_a_plugin_is_a_case_for_it) {
    build_example("stiffening");
    ASSERT_STATUS(
        shell("sed 's/poisson: 0/&, law: stiffening, parameters: {b: 2}/' "
              "\"$SOURCE/cases/examples/cantilever.yaml\" > mine.yaml; grep -q 'b: 2' "
              "mine.yaml && flexy verify mine.yaml --quick --plugin stiffening.so --out o"),
        0);
    ASSERT_CONTAINS(read_text("o/mine/case.json"), "the law stiffening");
}

TEST(an_interrupted_run_keeps_its_results) {
    build_edited("qr", IN_EXTRACT("static int n; if (++n == 200) kill(getppid(), SIGTERM); "
                                  "if (n > 200) usleep(1000);"));
    const outcome run = shell(
        "flexy run swing --plugin p.so --set method.rotation=qr --no-figures --no-frames --out o");
    ASSERT_STATUS(run, 3);
    ASSERT_CONTAINS(run.err, "interrupted");
    ck_assert(file_exists("o/index.html"));
}

/* The fixture's own `qr` is the polar rotation, which differs in shear. */
TEST(a_plug_in_keeps_its_name_when_a_later_release_builds_that_in) {
    build_example("qr");
    write_text("s.yaml",
               "body: {map: [1.3*u, 0.6*v], cells: [2, 1]}\nmaterial: {young: 3, poisson: 0.2}\n"
               "method: {rotation: qr}\nsupports: [{at: {v: 0}}, {at: {v: 1}, move: [0.2, 0]}]\n"
               "probes: {top: {at: {v: 1}, quantity: reaction}}\n");
    ASSERT_STATUS(shell("flexy run s.yaml --plugin qr.so --no-figures --out today"), 0);
    ASSERT_STATUS(shell("flexy-fixture run s.yaml --plugin qr.so --no-figures --out later"), 0);
    ASSERT_STATUS(shell("flexy-fixture run s.yaml --no-figures --out built-in"), 0);
    const double own = csv_number("today/probes.csv", "top.y", -1);
    ASSERT_NEAR(csv_number("later/probes.csv", "top.y", -1), own, 0);
    ck_assert(fabs(csv_number("built-in/probes.csv", "top.y", -1) / own - 1) > 0.01);
}
