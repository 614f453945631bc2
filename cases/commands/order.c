#include "cases/commands/command.h"
#include "cases/input/columns.h"
#include "cases/input/provenance.h"
#include "cases/output/trend.h"
#include "reports/owner.h"
#include "reports/table.h"
#include "reports/text.h"

#include <gsl/gsl_sort_double.h>
#include <math.h>

static const double ROUND_OFF_SHARE = 1e-13;

typedef struct {
    data_table table;
    column_roles roles;
    double *steps; /* of each row */
    size_t *rank;  /* the rows, from the finest step to the coarsest */
    double promised;
} request;

static bool sort_rows(request *asked) {
    data_table *table = &asked->table;
    const size_t step = asked->roles.step;
    asked->steps = document_take(&table->store, table->rows, sizeof *asked->steps);
    size_t *rank = asked->rank = document_take(&table->store, table->rows, sizeof *rank);
    for (size_t r = 0; r < table->rows; r++) {
        if (!(data_at(table, r, step) > 0))
            return fault(table->places[r],
                         "'%.60s' gives the step size, and must be positive, not %g; --size or "
                         "--count names another column",
                         table->names[step], data_at(table, r, step));
        asked->steps[r] = columns_step(table, &asked->roles, r);
    }
    gsl_sort_index(rank, asked->steps, 1, table->rows);
    for (size_t r = 1; r < table->rows; r++)
        if (asked->steps[rank[r]] == asked->steps[rank[r - 1]])
            return fault(table->places[rank[r]],
                         "'%.60s' gives the step size, and %g is also on line %zu; --size or "
                         "--count names another column",
                         table->names[step], data_at(table, rank[r], step),
                         table->places[rank[r - 1]].line);
    return true;
}

/* Whether the magnitudes from `first` up to `end` all fall; or, if `sign` is -1, all grow. */
static bool moves_steadily(const double *value, size_t first, size_t end, double sign) {
    for (size_t level = first + 1; level < end; level++)
        if (!(sign * log(fabs(value[level] / value[level - 1])) < log(0.9)))
            return false;
    return true;
}

/* Errors come without their scale, which is taken to be 1. Tiny ones with a steady trend are in
 * small units. Large ones set the scale only by falling, over three levels, to a floor that does
 * not then grow: a coarse level that blew up must not hide the rest. */
static double error_noise(const refinement *of, double largest) {
    if ((largest < 1e-10 && moves_steadily(of->value, 0, of->count, 1)) ||
        (largest < 1e-17 && moves_steadily(of->value, 0, of->count, -1)))
        return 0;
    size_t above = of->count;
    while (above > 0 && fabs(of->value[above - 1]) <= ROUND_OFF_SHARE * largest)
        above--;
    const bool sets_scale =
        above >= 3 && moves_steadily(of->value, 0, above, 1) &&
        (of->count - above < 3 || !moves_steadily(of->value, above, of->count, -1));
    return ROUND_OFF_SHARE * (sets_scale ? fmax(1, largest) : 1);
}

/* Leaves out the rows whose cell is empty. */
static refinement levels_of(request *asked, size_t column, bool is_error) {
    data_table *table = &asked->table;
    double *h = document_take(&table->store, 2 * table->rows, sizeof *h), *value = h + table->rows,
           largest = 0;
    refinement one = {.h = h,
                      .value = value,
                      .is_error = is_error,
                      .rounding = table->rounding[column],
                      .formal = {asked->promised, asked->promised}};
    if (!(asked->promised > 0))
        one.formal = (formal_order){NAN, NAN};
    for (size_t r = table->rows; r-- > 0;) {
        h[one.count] = asked->steps[asked->rank[r]];
        value[one.count] = data_at(table, asked->rank[r], column);
        largest = fmax(largest, fabs(value[one.count]));
        one.count += isnan(value[one.count]) ? 0 : 1;
    }
    const double finest = one.count > 0 ? fabs(value[one.count - 1]) : 0;
    one.noise =
        is_error ? error_noise(&one, largest) : ROUND_OFF_SHARE * fmin(largest, fmax(1, finest));
    return one;
}

/* A doubtful reading may be reported, but must not pass what the other reading would fail. */
static bool is_unambiguous(request *asked, size_t column, const estimate *judged) {
    const data_table *table = &asked->table;
    if (isnan(asked->promised) || !trend_keeps_promise(judged, asked->promised))
        return true;
    const char *step = table->names[asked->roles.step], *name = table->names[column];
    if (asked->roles.may_count && judged->found.behaviour != ROUND_OFF)
        return fault(table->header,
                     "'%.60s' may be a step size or a count: give --size '%.60s', or --count "
                     "'%.60s' with --dim",
                     step, step, step);
    if (asked->roles.role[column] != NORM_COLUMN)
        return true;
    const refinement errors = levels_of(asked, column, true);
    const estimate as_error = estimate_of(&errors);
    return trend_keeps_promise(&as_error, asked->promised) ||
           fault(table->header,
                 "'%.60s' has the order expected as a value, but not as an error, which must tend "
                 "to zero: give --values '%.60s' or --errors '%.60s'",
                 name, name, name);
}

static void describe_columns(json_t *result, const request *asked) {
    json_t *table =
        table_new(result, "columns", "How each column was read.", "column:Column|reading:Reading");
    for (size_t c = 0; c < asked->table.columns; c++) {
        const column_role role = asked->roles.role[c];
        const phrase more = role == STEP_COUNT ? phrase_of(" as its power -1/%d", asked->roles.dim)
                            : role == STEP_SIZE && asked->roles.may_count
                                ? phrase_of("; if it is a count, use --count and --dim")
                                : (phrase){""};
        table_row(table, "%s %s", asked->table.names[c],
                  TEXT("%s%s", column_role_text(role), more.text));
    }
}

static bool judge(request *asked, json_t *result) {
    const data_table *table = &asked->table;
    const column_role *role = asked->roles.role;
    describe_columns(result, asked);
    json_t *rows = trend_table(result, NULL), *panels[2];
    json_t *figure =
        figure_new(result, "order-plot",
                   "Each error, and each other value's change from the level before.", 2);
    const char *step = table->names[asked->roles.step];
    const phrase label = role[asked->roles.step] == STEP_COUNT
                             ? phrase_of("Step size, from %.200s", step)
                             : phrase_of("%.200s", step);
    for (int is_value = 0; is_value < 2; is_value++)
        panels[is_value] =
            figure_plot(figure, NULL, (axis){label.text, LOG10},
                        (axis){is_value ? "Change from the level before" : "Error", LOG10});
    size_t curves = 0, drawn = 0;
    for (size_t column = 0; column < table->columns; column++)
        curves += is_judged(role[column]);
    for (size_t column = 0; column < table->columns; column++) {
        if (!is_judged(role[column]))
            continue;
        const char *name = table->names[column];
        const refinement one = levels_of(asked, column, role[column] == ERROR_COLUMN);
        if (one.count < FEWEST_LEVELS)
            return fault(table->header,
                         "'%.60s' needs %d values or more, and has %zu; --skip leaves it out", name,
                         FEWEST_LEVELS, one.count);
        const estimate judged = estimate_of(&one);
        if (!is_unambiguous(asked, column, &judged))
            return false;
        table_text_row(rows, NULL);
        trend_cells(rows, name, one.value[one.count - 1], &judged);
        if (one.h[one.count - 1] != asked->steps[asked->rank[0]])
            result_finding(result, "%.200s has no number on the finest level.", name);
        if (drawn < MARKS)
            trend_curve(panels[!one.is_error], &one, &judged, pen_in_turn(name, drawn++),
                        curves <= 3);
        if (!isnan(asked->promised))
            trend_check(result, name, &judged, asked->promised);
    }
    return true;
}

static bool read_options(const invocation *call, store *shelf, column_options *given,
                         double *promised) {
    static const struct option options[] = {
        {"expect", required_argument, NULL, 'e'}, {"size", required_argument, NULL, 's'},
        {"count", required_argument, NULL, 'c'},  {"dim", required_argument, NULL, 'd'},
        {"errors", required_argument, NULL, 'r'}, {"values", required_argument, NULL, 'v'},
        {"skip", required_argument, NULL, 'k'},   SHARED_OPTIONS};
    for (int option; (option = next_option(call, "", options)) != NO_MORE_OPTIONS;) {
        const char **names = option == 's'   ? &given->size
                             : option == 'c' ? &given->count
                             : option == 'r' ? &given->errors
                             : option == 'v' ? &given->values
                             : option == 'k' ? &given->skip
                                             : NULL;
        if (names && *names)
            return complain("give each option once, with commas between the names of columns");
        if (names)
            *names = optarg;
        else if (!(option == 'e'   ? read_number("--expect", optarg, 0, 100, promised)
                   : option == 'd' ? read_count("--dim", optarg, 1, 4, &given->dim)
                                   : read_shared_option(option, shelf)))
            return false;
    }
    return call->argc - optind == 1 || complain("order takes one table");
}

static exit_status present(const invocation *call, store *shelf, json_t *result) {
    result_prune(result);
    json_t *names = all_file_names(result);
    json_object_update_new(names, summary_file_names(tally_total(result_tally(result)) > 0, false));
    const exit_status status = status_of_folder(store_claim(shelf, call->run, names));
    return status != ALL_WELL                   ? status
           : present_alone(call, shelf, result) ? status_of(result_tally(result))
                                                : UNFINISHED;
}

static exit_status order(const invocation *call) {
    store shelf = {.folder = "flexy-out/order", .draws = true};
    column_options given = {0};
    request asked = {.promised = NAN};
    if (!read_options(call, &shelf, &given, &asked.promised))
        return BAD_INPUT;
    const char *file = call->argv[optind];
    json_t *result = result_new(
        "order", TEXT("How does %.400s converge?", file),
        "Each error should tend to zero with the step size, and each value to an unknown limit.");
    exit_status status = BAD_INPUT;
    if (data_scan(&asked.table, file) && columns_assign(&asked.table, &given, &asked.roles) &&
        sort_rows(&asked) && judge(&asked, result)) {
        provenance_note_input(call->run, file, asked.table.text);
        status = present(call, &shelf, result);
    }
    json_decref(result);
    data_free(&asked.table);
    return status;
}

const command order_command = {
    .name = "order",
    .synopsis =
        "TABLE [--size COLUMN | --count COLUMN --dim D] [--errors A,B] [--expect P] [OPTIONS]",
    .summary = "Find the order of convergence, and an error band, in a table from any solver",
    .options =
        "  TABLE             a header row, then a row a level; as CSV, or as a solver prints it\n"
        "  --size COLUMN     the step size (default: a column named like one, or the first)\n"
        "  --count COLUMN    a count of cells or unknowns, in its place\n"
        "  --dim D           the dimensions that the count is spread over; 1 for one side\n"
        "  --errors A,B      columns that tend to zero, beside those with \"err\" or \"error\"\n"
        "  --values A,B      columns that tend to an unknown limit, whatever their names\n"
        "  --skip A,B        columns to leave out\n"
        "  --expect P        the formal order; status 1 unless each is at least P - "
        "0.2\n" NO_FIGURES_HELP "  --out DIR         where to write (default: flexy-out/order)\n",
    .run = order,
};
