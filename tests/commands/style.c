/* What a style sets in series, axes and tables, without solving again. */
#include "tests/support/outputs.h"

#include <string.h>

static void study(void) {
    ASSERT_STATUS(
        shell(
            "flexy study cantilever --set body.cells=[2,1] --set method.degree=2 --levels 3 --vary "
            "method.alignment=local,global --no-figures --out o && cp -r o before"),
        0);
}

static void restyle(const char *style) {
    write_text("style.yaml", style);
    ASSERT_STATUS(
        shell(
            "flexy report o --no-figures --style style.yaml && cmp o/case.json before/case.json && "
            "cmp o/errors.csv before/errors.csv"),
        0);
}

TEST(a_series_is_restyled_in_every_figure_and_renamed_in_every_table) {
    study();
    restyle("series:\n  local: {label: global, colour: '#12AB34', dash: dotted, marker: square, "
            "width: 2}\n"
            "  global: {label: 'R_0 & `x`', color: sky, marker: none}\n"
            "figures: {history: {series: {local: {show: false}}}}\n");
    for (int f = 0; f < 2; f++) {
        const char *script = read_text(f ? "o/error-h.gp" : "o/error-time.gp");
        ASSERT_CONTAINS(script, "'#12AB34' lw 2.6 dt (2,4) pt 5 ps marker title \"global\"");
        ASSERT_CONTAINS(script, "keyentry with lines lc rgb '#56B4E9'");
        ASSERT_CONTAINS(script, "title \"R_0 & \\140x\\140\"");
    }
    ASSERT_NEAR(figure_curve("o/error-h.csv", 2, "global").y[2],
                figure_curve("before/error-h.csv", 2, "local").y[2], 0);
    ck_assert(!strstr(read_text("o/history.gp"), "#12AB34"));
    ASSERT_CONTAINS(read_text("o/errors.tex"), "\nR\\_0 \\& ");
    ASSERT_STATUS(shell("flexy report o --no-figures && diff -r -x run.json o before"), 0);
}

TEST(panels_are_chosen_and_axes_take_labels_ranges_and_scales) {
    study();
    restyle(
        "figures:\n  cantilever/error-h:\n    show: [tip.y]\n    x: {label: Cell size, range: "
        "[1/16, 1]}\n"
        "    panels: {2: {title: '', y: {label: Deflection, range: [auto, 3], scale: linear}}}\n"
        "    width: 5\n");
    const char *script = read_text("o/error-h.gp");
    static const char *const parts[] = {"set xrange [0.0625:1]", "\"Cell size\"", "\"Deflection\"",
                                        ":3]\n  set ytics", "size 5.000in"};
    for (int p = 0; p < LENGTH(parts); p++)
        ASSERT_CONTAINS(script, parts[p]);
    ck_assert(!strstr(script, "against") && !strstr(script, "polygon"));
    ASSERT_NEAR(figure_curve("o/error-h.csv", 1, "local").y[1],
                figure_curve("before/error-h.csv", 2, "local").y[1], 0);
    ASSERT_STATUS(shell("cd o && gnuplot error-h.gp 2>&1 | grep . >&2"), 1);
}

TEST(a_table_takes_columns_heads_and_digits) {
    study();
    restyle(
        "tables:\n  study:\n    show: [unknowns, tip.y, h, tip.x]\n    digits: 3\n"
        "    columns: {tip.y: {latex: $v$, decimals: 1}, tip.x: {label: u}, h: {decimals: 3}}\n");
    const char *table = read_text("o/study.tex");
    ASSERT_CONTAINS(table, "Unknowns & $v$ & $h$ & $u$ \\\\");
    ASSERT_CONTAINS(table, formatted("\n$306$ & $%.1f$ & $0.125$ & $%#.3g$ \\\\",
                                     csv_number("o/study.csv", "tip.y", 2),
                                     csv_number("o/study.csv", "tip.x", 2)));
}

TEST(styles_in_flags_add_up_and_an_overlay_names_its_panel) {
    study();
    write_text("t.csv", "h,theirs\n0.5,0.7\n0.25,0.3\n");
    ASSERT_STATUS(shell("flexy report o --no-figures --style grey --style column --overlay "
                        "cantilever/error-h/tip.y=t.csv "
                        "--overlay cantilever/error-work/1=t.csv --style '{series: {theirs: "
                        "{label: Abaqus}}}'"),
                  0);
    ck_assert_uint_eq(figure_curve("o/error-h.csv", 1, "Abaqus").count, 0);
    ASSERT_NEAR(figure_curve("o/error-h.csv", 2, "Abaqus").y[1], 0.3, 0);
    ASSERT_NEAR(figure_curve("o/error-work.csv", 1, "Abaqus").y[0], 0.7, 0);
    ASSERT_CONTAINS(read_text("o/error-h.gp"), "size 3.400in");
    ASSERT_CONTAINS(read_text("o/error-h.gp"), "#202020");
}

static const char *const REFUSED[][2] = {
    {"series: {locale: {label: A}}", "s:1:10: there is no series 'locale'; the nearest is 'local'"},
    {"series:\n  local:\n    colour: #D55E00", "needs its quotes"},
    {"series: {local: {dash: doted}}", "the nearest is 'dotted'"},
    {"series: [local]", "given by name"},
    {"figures: {eror-h: {}}", "the nearest is 'error-h'"},
    {"figures: {beam/error-h: {}}", "there is no case 'beam'"},
    {"figures: {error-h: {show: [3]}}", "there is no panel '3'"},
    {"figures: {error-h: {y: {range: [0, 1]}}}", "must be positive"},
    {"figures: {error-h: {y: {range: [2, 1]}}}", "must rise"},
    {"figures: {error-h: {y: {range: [0,1, 1]}}}", "[LOW, HIGH]"},
    {"figures: {history: {y: {scale: log}}}", "zero or negative"},
    {"tables: {study: {columns: [tip.z]}}", "there is no column 'tip.z'"},
    {"tables: {study: {digits: 0}}", "from 1 to 17"},
    {"tables: {study: {columns: {status: {digits: 2}}}}", "holds words"}};

TEST(a_bad_style_names_its_fault_and_changes_nothing) {
    study();
    for (int k = 0; k < LENGTH(REFUSED); k++) {
        write_text("s", REFUSED[k][0]);
        const outcome run = shell("flexy report o --no-figures --style s");
        ASSERT_STATUS(run, 2);
        ASSERT_CONTAINS(run.err, REFUSED[k][1]);
    }
    ASSERT_CONTAINS(shell("flexy report o --overlay cantilever/error-h/tip.z=t.csv").err,
                    "no panel 'tip.z'");
    ASSERT_STATUS(shell("diff -r o before"), 0);
    restyle("optional: true\nseries: {nodal: {label: A}, local: {label: Ours}}\nfigures: "
            "{error-step: {}}\n");
    ASSERT_CONTAINS(read_text("o/error-h.gp"), "\"Ours\"");
}
