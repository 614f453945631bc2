#include "cases/output/load_table.h"
#include "tests/support/test.h"

/* Smooth, with a kink, and with a jump. */
static void uneven(double time, void *calls, double *vector) {
    ++*(int *)calls;
    vector[0] = sin(9 * time) * exp(time);
    vector[1] = fabs(time - 0.83);
    vector[2] = time > 2.21;
}

TEST(a_table_is_exact_and_spares_evaluations) {
    enum { TIMES = 20000 };
    document store = {0};
    int calls = 0, ignored = 0;
    load_table *table = load_table_new(&store, 3, 3, uneven, &calls);
    for (int k = 0; k <= TIMES; k++) {
        const double time = 3.0 * k / TIMES;
        double exact[3];
        uneven(time, &ignored, exact);
        for (int i = 0; i < 3; i++)
            ASSERT_NEAR(load_table_at(table, time)[i], exact[i], 1e-10);
    }
    ASSERT_BELOW(calls, TIMES / 20.0);
    document_free(&store);
}
