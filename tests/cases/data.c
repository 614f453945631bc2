#include "cases/input/data.h"
#include "cases/input/heading.h"
#include "tests/support/capture.h"

#include <string.h>

static const char *const SAME[] = {
    "h,error\n0.5,-0.25\n0.25,1e-3\n",
    "\xEF\xBB\xBFh,error\r\n0.5,-0.25\r\n0.25,1.00E-03",
    "h,error\r0.5,-0.25\r0.25,0.001\r",
    "h;error\n0,5;-0,25\n0,25;1,0E-03\n",
    "sep=;\nh;error\n0.5;-0.25\n0.25;0.001\n",
    "h\terror\n0.5\t-0.25\n0.25\t0.001\n",
    "\"h\",\"error\"\n\"0,5\",\"-0,25\"\n\"0,25\",\"0,001\"\n",
    "\nh , error ,,\n\n .5 , −0.25 ,,\n,,,\n0.25, 1.0D-3\n\n",
    "# from my solver\n# h,error\n0.5,-0.25\n# finer\n0.25,0.001\n",
    "h,status,error\n0.5,ok,-0.25\n0.25,fine 2,0.001\n",
    "Results of run 7,\n,\nh,error\n0.5,-0.25\n0.25,0.001\n",
    "# it's 3\" wide, \"or so\nh,error\n0.5,-0.25\n0.25,0.001\n",
    "Results, \"final\"\nh;error\n0,5;-0,25\n0,25;0,001\nEnd of table\n",
    "h,error\n[m],[-]\n1/2,-0.25\n1/4,0.001\n",
    ",h,error\n0,0.5,-0.25\n1,0.25,0.001\n",
    "grid,h,error\ncoarse,0.5,-0.25\n16x8,0.25,0.001\n",
    "h error\n0.5 -0.25\n0.25 1e-3\n",
    "Convergence study\n\n     h   error\n  ----  ------\n   0,5   -0,25\n  0,25   0,001\n",
    "% by my solver\n#  h  error\n5.0E-01 -2.5E-01\n2.5E-01  1.0E-03\n",
    "h\t\terror\n0.5\t\t-0.25\n0.25\t\t0.001\n",
    "      h  error\n0  0.50 -0.250\n1  0.25  0.001\n",
    "\"h\" \"error\"\n\"1\" 0.5 -0.25\n\"2\" 0.25 0.001\n",
    "h error rate\n0.5 -0.25\n0.25 0.001 ( 7.97)\n",
    "| h | error |\n|---|--:|\n| 0.5 | -0.25 |\n| 0.25 | 0.001 |\n",
    "┌──┬──┐\n│ h │ error │\n├──┼──┤\n│ 0.5 │ -0.25 │\n│ 0.25 │ 0.001 │\n└──┴──┘\n",
    "\\toprule\nh & error \\\\ \\hline\n0.5 & -0.25 \\\\\n0.25 & 0.001 \\\\\n\\bottomrule\n",
};

TEST_EACH(a_table_reads_the_same_however_it_is_saved, LENGTH(SAME)) {
    write_text("t.csv", SAME[_i]);
    data_table table;
    ck_assert(data_read(&table, "t.csv"));
    ck_assert(table.rows == 2 && table.columns == 2);
    ck_assert_str_eq(table.names[0], "h");
    ck_assert_str_eq(table.names[1], "error");
    const double expected[] = {0.5, -0.25, 0.25, 0.001};
    for (int i = 0; i < 4; i++)
        ASSERT_NEAR(table.numbers[i], expected[i], 0);
    data_free(&table);
}

static const char *complaint(const char *text) {
    write_text("t.csv", text);
    const int kept = begin_capture();
    data_table table;
    const bool good = data_read(&table, "t.csv");
    data_free(&table);
    const char *said = end_capture(kept);
    ck_assert(good == (!*said || (good && strstr(said, "note:"))));
    return said;
}

static const char *const BAD[][2] = {
    {"", "t.csv:1:1: the table is empty"},
    {"1,2\n3,4\n", "t.csv:1:1: the table needs a header"},
    {"h,e\n", "no rows"},
    {"h\n1\n2\n", "two columns or more"},
    {"h a b\n4 2\n2 3\n", "t.csv:1:1: the header has 3 words and the rows 2"},
    {"h a b\n4 1 1\n2 3\n", "t.csv:3:1: this row has 2 of 3 cells"},
    {"h,e\n4,1\nO.5,2\n", "t.csv:3:1: 'O.5'"},
    {"h,e\n4,1\nh,e\n2,1\n", "t.csv:3:1: 'h'"},
    {"h,e,e\n1,2,3\n", "t.csv:1:3: two columns"},
    {",h,e\n0.5,1,2\n", "no name"},
    {"h,e\n0,5,0,25\n", "t.csv:2:4: this row has 4 cells"},
    {"h,e\n1,2\n2,5%\n", "t.csv:3:2: '5%'"},
    {"h,e\n1,nan\n", "not a finite number"},
    {"h,e\n,2\n", "nothing under 'h'"},
    {"h,e\n1,\"1,000\"\n", "thousands"},
    {"h;e\n0,5;1.250\n", "thousands"},
    {"h,e\n1,\"2\n", "not closed"},
    {"h,\xE9\n1,2\n", "UTF-8"}};

TEST_EACH(a_doubtful_table_is_refused_with_the_cause, LENGTH(BAD)) {
    ASSERT_CONTAINS(complaint(BAD[_i][0]), BAD[_i][1]);
}

static const char *const GAPPED[] = {
    "h     L2 error  rate  H1 error  rate\n"
    "0.4   0.16            0.8\n"
    "0.2   0.04      2.0   0.4       1.0\n"
    "0.1                   0.2       1.0\n",
    "h L2 error rate H1 error rate\n0.4 0.16 0.8\n0.2 0.04 2.0 0.4 1.0\n0.1 - -- 0.2 1.0\n",
    "h\tL2 error\trate\tH1 error\trate\n0.4\t0.16\t\t0.8\n0.2\t0.04\t2\t0.4\t1\n0.1\t\t\t0.2\t1\n"};

TEST_EACH(a_gap_leaves_the_other_cells_in_their_columns, LENGTH(GAPPED)) {
    write_text("t.txt", GAPPED[_i]);
    data_table table;
    ck_assert(data_read(&table, "t.txt") && table.columns == 5);
    ck_assert_str_eq(table.names[3], "H1 error");
    ck_assert(isnan(data_at(&table, 0, 2)) && isnan(data_at(&table, 2, 1)));
    ASSERT_NEAR(data_at(&table, 0, 3), 0.8, 0);
    ASSERT_NEAR(data_at(&table, 2, 3), 0.2, 0);
    data_free(&table);
}

static const struct {
    heading_kind kind;
    const char *names[12];
} HEADINGS[] = {
    {ERROR_NAME, {"L2_Error", "errorL2", "maxErr", "relerr", "l2err", "H1 err.", "RMSError"}},
    {PLAIN_NAME, {"terrain", "Ferrite", "interrupts", "drag", "arrival time", "height", "tip.y"}},
    {NORM_NAME, {"L2", "H^1", "Linf", "|u - uh|", "e_u", "energy norm", "Kerr"}},
    {SIZE_NAME, {"h", "h_max", "dt [s]", "Δx", "Mesh size (mm)"}},
    {COUNT_NAME, {"N", "cells", "nDoFs", "#elements", "num_nodes", "1/h"}},
    {RATE_NAME, {"rate", "EOC", "L2 order", "rate(H1)", "rate.1"}},
    {ERROR_RATE_NAME, {"error ratio", "error_order_2"}},
    {MAYBE_RATE_NAME, {"flow rate", "p", "Poisson ratio"}},
    {COST_NAME, {"CPU time (s)", "time", "Newton iterations"}}};

TEST_EACH(a_name_is_read_by_its_words, LENGTH(HEADINGS)) {
    for (const char *const *name = HEADINGS[_i].names; *name; name++)
        ck_assert_msg(heading_kind_of(*name) == HEADINGS[_i].kind, "%s is of kind %d", *name,
                      heading_kind_of(*name));
}

TEST(a_mutated_table_is_read_or_refused_with_its_place) {
    int refused = 0;
    for (int case_run = 0; case_run < 1000; case_run++) {
        char text[256];
        mutate(SAME[case_run % LENGTH(SAME)], text, sizeof text);
        const char *said = complaint(text);
        ck_assert_msg(!*said || strncmp(said, "t.csv:", 6) == 0, "%s for:\n%s", said, text);
        refused += *said != '\0';
    }
    ck_assert(refused > 300 && refused < 1000);
}
