#include "cases/output/load_table.h"

#include <math.h>

/* The panels form a binary tree, in which panel n has the halves 2n and 2n + 1. */
enum { DEGREE = 16, FIRST_DEPTH = 3, LAST_DEPTH = 10 };

typedef struct {
    int number;     /* 0 for none */
    double *values; /* a vector at each of Chebyshev's points */
} panel;

struct load_table {
    size_t size;
    double end;
    vector_function *function;
    void *context;
    panel recent[2]; /* a rejected step goes back to the panel before */
    bool is_rough[2 << LAST_DEPTH];
    double last_time, *last;
};

load_table *load_table_new(document *owner, size_t size, double end, vector_function *function,
                           void *context) {
    load_table *table = document_take(owner, 1, sizeof *table);
    *table = (load_table){size,
                          end,
                          function,
                          context,
                          .last_time = NAN,
                          .last = document_take(owner, size, sizeof(double))};
    for (int k = 0; k < 2 && end > 0; k++)
        table->recent[k].values = document_take(owner, (DEGREE + 1) * size, sizeof(double));
    return table;
}

/* From 0 to 1. */
static double chebyshev_point(int k) {
    return (1 - cos(M_PI * k / DEGREE)) / 2;
}

static double end_weight(int k) {
    return k % DEGREE == 0 ? 0.5 : 1;
}

/* The largest of the vector's coefficients of two degrees, one odd and one even. */
static double largest_coefficient(const load_table *table, const panel *of, int lower) {
    double largest = 0;
    for (int degree = lower; degree <= lower + 1; degree++) {
        double weight[DEGREE + 1];
        for (int k = 0; k <= DEGREE; k++)
            weight[k] = end_weight(k) * cos(M_PI * k * degree / DEGREE);
        for (size_t i = 0; i < table->size; i++) {
            double sum = 0;
            for (size_t k = 0; k <= DEGREE; k++)
                sum += weight[k] * of->values[k * table->size + i];
            largest = isfinite(sum) ? fmax(largest, fabs(sum)) : INFINITY;
        }
    }
    return largest;
}

/* The coefficients have fallen to round-off, or have levelled out at the function's own noise. */
static bool is_resolved(const load_table *table, const panel *of) {
    const double head = largest_coefficient(table, of, 0),
                 tail = largest_coefficient(table, of, DEGREE - 1);
    return isfinite(head) &&
           (tail <= 1e-12 * head ||
            (tail <= 1e-7 * head && largest_coefficient(table, of, DEGREE - 5) < 4 * tail));
}

/* NULL if it must be halved. */
static const panel *find_panel(load_table *table, int depth, int place) {
    const int number = (1 << depth) + place;
    if (table->is_rough[number])
        return NULL;
    panel *found = &table->recent[0];
    if (found->number != number) {
        const panel other = table->recent[1];
        table->recent[1] = *found;
        *found = other;
    }
    if (found->number == number)
        return found;
    for (int k = 0; k <= DEGREE; k++)
        table->function(ldexp(place + chebyshev_point(k), -depth) * table->end, table->context,
                        found->values + (size_t)k * table->size);
    table->is_rough[number] = !is_resolved(table, found);
    found->number = table->is_rough[number] ? 0 : number;
    return found->number ? found : NULL;
}

/* By the barycentric formula. */
static void interpolate(load_table *table, const panel *on, double fraction) {
    double weight[DEGREE + 1], total = 0;
    for (int k = 0; k <= DEGREE; k++) {
        const double gap = fraction - chebyshev_point(k);
        weight[k] = (k % 2 ? -1 : 1) * end_weight(k) / (fabs(gap) > 1e-100 ? gap : 1e-100);
        total += weight[k];
    }
    for (size_t k = 0; k <= DEGREE; k++) {
        const double share = weight[k] / total, *values = on->values + k * table->size;
        for (size_t i = 0; i < table->size; i++)
            table->last[i] = (k ? table->last[i] : 0) + share * values[i];
    }
}

const double *load_table_at(load_table *table, double time) {
    if (time == table->last_time)
        return table->last;
    table->last_time = time;
    const bool is_within = table->end > 0 && time >= 0 && time <= table->end;
    for (int depth = FIRST_DEPTH; is_within && depth <= LAST_DEPTH; depth++) {
        const double panels = ldexp(time / table->end, depth);
        const int place = (int)fmin(panels, (1 << depth) - 1);
        const panel *found = find_panel(table, depth, place);
        if (found) {
            interpolate(table, found, panels - place);
            return table->last;
        }
    }
    table->function(time, table->context, table->last);
    return table->last;
}
