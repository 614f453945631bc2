/* Every table and figure goes into a two-column article as it is. */
#include "reports/table.h"
#include "tests/support/written.h"

static bool has_latex(void) {
    const bool has = shell("command -v pdflatex && kpsewhich booktabs.sty").status == 0;
    if (!has)
        fputs("The article is not compiled: that needs pdflatex and booktabs.\n", stderr);
    return has;
}

/* A static study with warnings, one in time with a name that LaTeX must not obey, and a release's
 * stored results. */
TEST(a_studys_tables_and_figures_fit_a_two_column_article) {
    if (!has_latex())
        return;
    write_text("s.yaml",
               "parameters: {d_t: 0.1}\nbody: {map: [1.7*u, 0.6*v], cells: [1, 1]}\n"
               "material: {young: 2, poisson: 0.2}\nsupports: [{at: {u: 0}}]\n"
               "loads: [{gravity: [0, -0.1]}]\n"
               "analysis: {type: dynamic, end: 2, frames: 10, step: d_t}\n"
               "probes: {'σ_#1 & $5%': {at: {u: 0.5}, quantity: stress}, e: {quantity: energy}}\n");
    ASSERT_STATUS(
        shell(
            "flexy study cantilever --set body.cells=[4,1] --levels 3 --vary method.degree=2,3 "
            "--quantity tip.y --out o/space && flexy study s.yaml --vary d_t=0.1,0.05,0.025 --vary "
            "analysis.integrator=midpoint,implicit-euler --quantity e.total,e.kinetic.max --out "
            "o/time && "
            "cp -r \"$SOURCE/tests/released/0.1.0/results\" o && flexy report o/results"),
        0);
    ASSERT_STATUS(shell("\"$SOURCE/tests/reports/article\" o"), 0);
    ck_assert_str_eq(shell("grep -c 'input{\\|includegraphics' article.tex").out,
                     shell("find o -name '*.tex' -o -name '*.pdf' | wc -l").out);
}

static const char *random_words(int most) {
    static const char *const words[] = {"of",      "Displacement", "WWW", "ν", "implicit-euler",
                                        "(5.44),", "a_b",          "mm"};
    const char *text = words[random_below(LENGTH(words))];
    for (int count = random_below(most); count > 0; count--)
        text = formatted("%s %s", text, words[random_below(LENGTH(words))]);
    return text;
}

TEST(tables_of_any_size_fit_where_they_say) {
    if (!has_latex())
        return;
    for (int t = 0; t < 40; t++) {
        json_t *result = result_new("r", "", ""), *table = table_new(result, "t", "", "");
        const int columns = 1 + random_below(t % 2 ? 4 : 20),
                  longest = 1 + random_below(t % 3 ? 2 : 30);
        for (int c = 0; c < columns; c++)
            table_column(table, "c", random_words(5));
        for (int r = 0; r < (t % 5 ? 2 : 2 * t); r++) {
            table_text_row(table, NULL);
            for (int c = 0; c < columns; c++) {
                if ((c + t) % 4 == 0)
                    table_extend(table, "%s", random_words(longest));
                else
                    table_extend(table, "%.5g",
                                 random_between(-1, 1) * pow(10, random_between(-14, 9)));
            }
        }
        FILE *out = begin_writing();
        table_write_latex(out, table);
        write_text(formatted("t%d.tex", t), end_writing(out));
        json_decref(result);
    }
    ASSERT_STATUS(shell("mkdir o && mv t*.tex o && \"$SOURCE/tests/reports/article\" o"), 0);
}
