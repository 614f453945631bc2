#include "tests/support/shell.h"

static outcome order(const char *table, const char *options) {
    write_text("t.csv", table);
    return shell("flexy order t.csv --no-figures --out o %s", options);
}

static double found(const char *column) {
    return csv_number("o/order.csv", column, 0);
}

TEST(order_takes_rows_in_any_order) {
    write_text("t.csv", "h,drag,Error L2\n2,0.96854,4e-3\n1,0.97050,1e-3\n4,0.96178,16e-3\n");
    ASSERT_STATUS(shell("flexy order t.csv --out o"), 0);
    ASSERT_NEAR(found("order"), 1.7862, 5e-5);
    ASSERT_NEAR(found("extrapolated"), 0.971300, 5e-7);
    ASSERT_NEAR(found("gci"), 0.001031, 5e-7);
    ASSERT_NEAR(csv_number("o/order.csv", "order", 1), 2, 1e-12);
    ck_assert(file_exists("o/order-plot.svg"));
}

static const struct {
    const char *table, *options;
    int status;
} JUDGED[] = {
    {"h,error\n4,16\n2,4\n1,1\n", "--expect 2.19", 0},
    {"h,error\n4,16\n2,4\n1,1\n", "--expect 2.21", 1},
    {"h,error\n4,16e-20\n2,4e-20\n1,1e-20\n", "--expect 3", 1},
    {"h,error\n4,2e-16\n2,0\n1,3e-16\n", "--expect 4", 0},
    {"h,error\n8,1e-2\n4,1e-6\n2,1e-10\n1,2e-15\n0.5,3e-15\n", "--expect 13", 0},
    {"h,error\n8,1e7\n4,1e3\n2,1e-1\n1,2e-8\n0.5,3e-8\n", "--expect 13", 0},
    {"h,value\n8,7\n4,3\n2,3\n1,3\n", "--expect 2", 0},
    {"h,value\n8,1.2341\n4,1.2346\n2,1.2346\n", "--expect 2", 0},
    {"h,L2\n4,16\n2,4\n1,1\n", "--expect 2", 0},
    {"h,L2\n4,26\n2,14\n1,11\n", "--expect 2 --values L2", 0},
    {"h,error\n2,4\n1,1\n", "", 0},
    /* None of these converges. */
    {"h,error\n4,1\n2,4\n1,16\n", "--expect 1", 1},
    {"h,error\n4,1e-22\n2,4e-22\n1,16e-22\n", "--expect 1", 1},
    {"h,error\n4,1\n2,1.01\n1,1.02\n", "--expect 0.1", 1},
    {"h,error\n4,1\n2,1\n1,0.25\n", "--expect 2", 1},
    {"h,error\n2,4\n1,1\n", "--expect 2", 1},
    {"h,error\n8,1e-3\n4,1600\n2,400\n1,100\n", "--expect 2", 1},
    {"h,error order 1,error order 2\n4,16,26\n2,4,14\n1,1,11\n", "--expect 2", 1},
    {"h,H1_Error\n0.4,0.58\n0.2,0.52\n0.1,0.505\n", "--expect 2", 1},
    {"h,gap\n0.4,0.58\n0.2,0.52\n0.1,0.505\n", "--expect 2 --errors gap", 1},
    {"h,error\n8,3e11\n4,1e-4\n2,3e-4\n1,9e-4\n", "--expect 2", 1},
    {"h,error\n16,1e14\n8,3e11\n4,1e-4\n2,1e-4\n1,1e-4\n", "--expect 2", 1},
    {"h,value\n8,3e16\n4,1\n2,3\n1,9\n", "--expect 2", 1},
    {"h,value\n16,1\n8,3\n4,9\n2,27\n1,27\n", "--expect 2", 1},
    {"h,value\n16,1\n8,3\n4,9\n2,9\n1,9\n", "--expect 2", 1},
    {"h,value\n16,1\n8,3\n4,9\n2,27\n1,27.1\n", "--expect 2", 1},
    {"h,value\n4,1\n2,3\n1,3\n", "--expect 2", 1},
    {"h,value\n8,1\n4,1\n2,1\n1,3\n", "--expect 2", 1},
    {"h,value\n2,1.4\n1,1.1\n", "--expect 2", 1},
    {"cells,error\n5,1\n10,4\n20,16\n", "--expect 2 --dim 1", 1},
};

TEST_EACH(order_judges_against_what_is_expected, LENGTH(JUDGED)) {
    ASSERT_STATUS(order(JUDGED[_i].table, JUDGED[_i].options), JUDGED[_i].status);
}

static const char *const SECOND_ORDER[][2] = {
    {"h,error,rate\n0.3,0.9,\n0.2,0.4,2\n0.1,0.1,2\n", "--expect 2"},
    {"h,error,EOC\n0.3,0.9,nan\n0.2,0.4,2\n0.1,0.1,2\n", "--expect 2"},
    {"h,error,p\n0.3,0.9,-\n0.2,0.4,2\n0.1,0.1,2\n", "--expect 2"},
    {"h,error,order,CPU time\n0.3,0.9,0,1\n0.2,0.4,2,5\n0.1,0.1,2,70\n", "--expect 2"},
    {"h,u_error,u_error_rate,drag rate\n0.3,0.9,,0\n0.2,0.4,2,2\n0.1,0.1,2,2\n", "--expect 2"},
    {"n cells      L2\n0  4 0.9    -    -\n1  9 0.4 2.25 2.00\n2 36 0.1 4.00 2.00\n",
     "--dim 2 --errors L2"},
    {"edge (mm),error\n30,0.9\n20,0.4\n10,0.1\n", "--expect 2"},
    {"h,flow rate\n0.3,1.9\n0.2,1.4\n0.1,1.1\n", "--expect 2"},
    {"level N h error\n1 4 0.3 0.9\n2 9 0.2 0.4\n3 36 0.1 0.1\n", "--expect 2"},
    {"cycle cells error\n0 4 0.9\n1 9 0.4\n2 36 0.1\n", "--dim 2"},
    {"dofs,error\n8,0.9\n27,0.4\n216,0.1\n", "--dim 3"},
    {"N,error\n3,0.9\n2,0.4\n1,0.1\n", "--size N"},
    {"\"e(u,v)\",M,junk\n0.9,2,1\n0.4,3,9%\n0.1,6,2\n",
     "--count M --dim 1 --errors 'e(u,v)' --skip junk"},
    {"h,dt,error\n1,0.3,0.9\n1,0.2,0.4\n1,0.1,0.1\n", "--expect 2"}};

TEST_EACH(the_columns_are_told_apart, LENGTH(SECOND_ORDER)) {
    const outcome run = order(SECOND_ORDER[_i][0], SECOND_ORDER[_i][1]);
    ASSERT_STATUS(run, 0);
    ASSERT_CONTAINS(run.out, "step size");
    ck_assert_int_eq(csv_rows("o/order.csv"), 1);
    ASSERT_NEAR(found("order"), 2, 1e-9);
}

static const char *const REFUSED[][3] = {
    {"N,error\n5,1\n10,4\n20,16\n", "", "--dim"},
    {"1/h,error\n5,1\n10,4\n20,16\n", "", "--dim"},
    {"resolution,error\n5,1\n10,4\n20,16\n", "--expect 2", "--count 'resolution'"},
    {"grid,error\n20,16\n10,4\n5,1\n", "--expect 2", "--count 'grid'"},
    {"level,error\n1,1\n2,4\n3,9\n", "", "--size"},
    {"h,L2\n4,26\n2,14\n1,11\n", "--expect 2", "--errors 'L2'"},
    {"h,rate\n4,26\n2,14\n1,11\n", "", "--values"},
    {"h,error\n4,16\n2,4\n1,1\n", "--errors eror", "the nearest is 'error'"},
    {"h,error\n4,16\n2,4\n1,1\n", "--count h", "--dim"},
    {"h,error\n8,64\n4,16\n2,4\n1,nan\n", "", "t.csv:5:2: 'nan'"},
    {"h,error\n2,4\n", "", "2 values or more"},
    {"h,error\n2,4\n2,4\n1,1\n", "", "also on line"},
    {"h,error\n2,4\n1,1\n0,0\n", "", "positive"}};

TEST_EACH(an_ambiguous_table_is_refused_with_the_flag_that_settles_it, LENGTH(REFUSED)) {
    const outcome run = order(REFUSED[_i][0], REFUSED[_i][1]);
    ASSERT_STATUS(run, 2);
    ASSERT_CONTAINS(run.err, REFUSED[_i][2]);
    ck_assert(!file_exists("o"));
}

/* Celik et al. (2008), Table 1, the third column. */
TEST(values_that_oscillate_get_the_published_order_and_index) {
    ASSERT_STATUS(order("h,phi\n1,6.0042\n2,5.9624\n4.286,6.0909\n", ""), 0);
    ck_assert_str_eq(csv_text("o/order.csv", "behaviour", 0), "oscillating");
    ck_assert_str_eq(csv_text("o/order.csv", "asymptotic", 0), "no");
    ASSERT_NEAR(found("order"), 1.51, 0.005);
    ASSERT_NEAR(found("extrapolated"), 6.0269, 5e-5);
    ASSERT_NEAR(found("gci"), 0.005, 5e-4);
}

static outcome order_many(int rows) {
    return shell("awk 'BEGIN { print \"h,error,value\"; for (i = 1; i <= %d; i++) "
                 "printf \"%%.7g,%%.3e,%%.5g\\n\", 1/i, 3/i^2, 1 + 9e3/i }' >t.csv; "
                 "flexy order t.csv --no-figures --out o",
                 rows);
}

/* As printed, the finest two levels are equal. */
TEST(the_limit_is_on_cells_and_close_levels_are_thinned) {
    ASSERT_STATUS(order_many(30000), 0);
    ASSERT_NEAR(found("order"), 2, 0.01);
    ASSERT_NEAR(csv_number("o/order.csv", "uncertainty", 1), 1.25 * 0.3, 0.01);
    ASSERT_CONTAINS(order_many(33400).err, "more cells than the limit");
}
