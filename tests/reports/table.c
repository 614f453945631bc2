/* One table, in each of its four forms. */
#include "reports/table.h"
#include "tests/support/written.h"

static const char *table_as(void (*write)(FILE *, const json_t *)) {
    json_t *result = result_new("r", "", "");
    json_t *table =
        table_new(result, "t", "Errors & orders", "method:Method|n:Cells|e:Error|p:Order");
    table_row(table, "%s %d %.1e %.2f", "nodal", 4, 0.031262, NAN);
    table_row(table, "%s %d %.1e %.2f", "nodal", 16, -1.96e-13, 1.996);
    table_row(table, "%s %d", "ν<1", 128);
    table_extend(table, "%.1e %.2f", 7.04, -0.257);
    FILE *out = begin_writing();
    write(out, table);
    json_decref(result);
    return end_writing(out);
}

TEST(csv_has_every_digit_and_leaves_a_missing_number_empty) {
    ck_assert_str_eq(table_as(table_write_csv), "method,n,e,p\n"
                                                "nodal,4,0.031262,\n"
                                                "nodal,16,-1.96e-13,1.996\n"
                                                "ν<1,128,7.04,-0.257\n");
}

TEST(latex_rounds_and_groups_the_rows) {
    const char *text = table_as(table_write_latex);
    ASSERT_CONTAINS(text, "% Errors \\& orders\n");
    ASSERT_CONTAINS(text, "\\begin{tabular}{@{}lrrr@{}}\n\\toprule\n"
                          "Method & Cells & Error & Order \\\\\n\\midrule\n"
                          "nodal & $4$ & $3.1\\times10^{-2}$ & $\\mbox{--}$ \\\\\n"
                          " & $16$ & $-2.0\\times10^{-13}$ & $2.00$ \\\\\n\\addlinespace\n"
                          "$\\nu$\\textless{}1 & $128$ & $7.0$ & $-0.26$ \\\\\n\\bottomrule\n");
}

TEST(html_rounds_and_groups_the_rows) {
    ck_assert_str_eq(table_as(table_write_html),
                     "<table>\n<tr><th>Method</th><th class=\"n\">Cells</th>"
                     "<th class=\"n\">Error</th><th class=\"n\">Order</th></tr>\n"
                     "<tr><td>nodal</td><td class=\"n\">4</td>"
                     "<td class=\"n\">3.1×10<sup>−2</sup></td><td class=\"n\">–</td></tr>\n"
                     "<tr><td></td><td class=\"n\">16</td>"
                     "<td class=\"n\">−2.0×10<sup>−13</sup></td><td class=\"n\">2.00</td></tr>\n"
                     "<tr class=\"group\"><td>ν&lt;1</td><td class=\"n\">128</td>"
                     "<td class=\"n\">7.0</td><td class=\"n\">−0.26</td></tr>\n</table>\n");
}

TEST(plain_text_lines_up_words_on_the_left_and_numbers_on_the_right) {
    ck_assert_str_eq(table_as(table_write_plain), "    Method  Cells     Error  Order\n"
                                                  "    nodal       4    3.1e-2      –\n"
                                                  "               16  -2.0e-13   2.00\n"
                                                  "    ν<1       128       7.0  -0.26\n");
}
