#include "cases/output/path_run.h"

#include "cases/input/options.h"
#include "cases/input/quantity.h"
#include "cases/input/scene_path.h"
#include "cases/output/words.h"
#include "reports/file.h"
#include "reports/table.h"

#include <math.h>

static const char *const KIND_NAMES[] = {"limit", "bifurcation"};

static double largest_displacement(const simulation *run) {
    const size_t dim = run->dofs / run->nodes;
    const double *u = flexy_displacement(run->state);
    double largest = 0;
    for (size_t node = 0; node < run->nodes; node++, u += dim)
        largest = fmax(largest, hypot(hypot(u[0], u[1]), dim == 3 ? u[2] : 0));
    return largest;
}

/* Its values are the columns, and then the largest displacement. */
static json_t *note_point(const simulation *run, const char *list) {
    json_t *point = append_to(run->path, list,
                              json_pack("{so sb s[]}", "factor", number_new(flexy_time(run->state)),
                                        "is_unstable", flexy_is_unstable(run->state), "values"));
    for (size_t c = 0; c < run->scene->column_count; c++)
        append_to(point, "values", number_new(run->values[c]));
    append_to(point, "values", number_new(largest_displacement(run)));
    return point;
}

static double value_at(const json_t *point, size_t column) {
    return number_value(json_array_get(json_object_get(point, "values"), column));
}

static bool observe(flexy_state *state, void *context) {
    const bool goes_on = simulation_observe(state, context);
    note_point(context, "points");
    return goes_on;
}

static bool note_event(flexy_state *state, flexy_critical kind, void *context) {
    simulation *run = context;
    const size_t most = (size_t)run->scene->mode_count;
    double *named = run->values + run->scene->column_count + (size_t)kind * most;
    size_t earlier = 0;
    while (earlier < most && !isnan(named[earlier]))
        earlier++;
    if (earlier < most)
        named[earlier] = flexy_time(state);
    if (simulation_read_probes(run) != FLEXY_OK)
        return false;
    json_object_set_new(note_point(run, "events"), "kind", json_integer(kind));
    return !run->scene->path->ends_at_event;
}

/* It leaves the run's values as they are. */
static double gap_to_end(flexy_state *state, void *context) {
    const scene *of = ((const simulation *)context)->scene;
    const probe *p = probe_of_column(of, of->path->column);
    double found[9];
    return flexy_probe_selection(state, p->quantity, &p->place, p->selection, found, NULL) ==
                   FLEXY_OK
               ? found[of->columns[of->path->column].component] - of->path->value
               : NAN;
}

flexy_status solve_path(simulation *run) {
    const scene *of = run->scene;
    flexy_path_options options = of->path->options;
    options.until = of->path->has_column ? gap_to_end : NULL;
    options.observer = run->watcher ? observe : NULL;
    options.critical = note_event;
    options.context = run;
    options.interrupt = interrupt_flag();
    for (size_t k = 0; k < scene_numbered_count(of); k++)
        run->values[of->column_count + k] = NAN;
    json_decref(run->path);
    run->path = json_pack("{s[] s[]}", "points", "events");
    const flexy_status status = flexy_solve_path(run->state, &options, &run->error);
    return of->path->ends_at_event && path_has_events(run) ? FLEXY_OK : status;
}

bool path_has_events(const simulation *run) {
    return json_array_size(json_object_get(run->path, "events")) > 0;
}

double path_first_factor(const simulation *run) {
    return path_has_events(run)
               ? number_at(json_array_get(json_object_get(run->path, "events"), 0), "factor")
               : flexy_time(run->state);
}

void tabulate_events(json_t *result, const char *name, const simulation *run) {
    const scene *of = run->scene;
    const json_t *events = json_object_get(run->path, "events"), *event;
    json_t *table = table_new(result, name,
                              "The critical points in the path's order, with a row for each mode "
                              "that changes its stability.",
                              "kind:Kind|factor:Load factor");
    for (size_t c = 0; c < of->column_count; c++)
        table_column(table, of->columns[c].name, of->columns[c].name);
    json_object_set_new(table, "may_be_empty", json_true());
    size_t e;
    json_array_foreach(events, e, event) {
        table_row(table, "%s %.7g", KIND_NAMES[(int)number_at(event, "kind")],
                  number_at(event, "factor"));
        for (size_t c = 0; c < of->column_count; c++)
            table_extend(table, "%.6g", value_at(event, c));
    }
    if (json_array_size(events) == 0)
        result_finding(result, "The path met no limit point and no bifurcation.");
}

/* A stretch is unstable if either of its ends is, since a critical point parts the two kinds. */
static void plot_stretches(json_t *panel, const simulation *run, size_t column, double scale,
                           pen with, bool is_unstable) {
    const json_t *points = json_object_get(run->path, "points");
    json_t *series = NULL;
    bool is_joined = false;
    for (size_t k = 1; k < json_array_size(points); k++) {
        const json_t *from = json_array_get(points, k - 1), *to = json_array_get(points, k);
        if ((flag_at(from, "is_unstable") || flag_at(to, "is_unstable")) != is_unstable) {
            is_joined = false;
            continue;
        }
        if (series && !is_joined)
            series_point(series, NAN, NAN);
        series = series ? series : panel_series(panel, with, LINE);
        if (!is_joined)
            series_point(series, scale * value_at(from, column), number_at(from, "factor"));
        series_point(series, scale * value_at(to, column), number_at(to, "factor"));
        is_joined = true;
    }
}

void plot_path(json_t *panel, const simulation *run, size_t column, double scale, pen with,
               bool explains) {
    static const char *const labels[] = {"limit point", "bifurcation"};
    plot_stretches(panel, run, column, scale, (pen){with.label, with.colour, 0}, false);
    plot_stretches(panel, run, column, scale, (pen){explains ? "unstable" : NULL, with.colour, 1},
                   true);
    for (int kind = FLEXY_LIMIT; kind <= FLEXY_BIFURCATION; kind++) {
        json_t *series = NULL;
        const json_t *event;
        size_t e;
        json_array_foreach(json_object_get(run->path, "events"), e, event) {
            if (number_at(event, "kind") != kind)
                continue;
            const pen marker = {explains ? labels[kind] : NULL, BLACK, kind};
            series = series ? series : panel_series(panel, marker, MARKERS);
            series_point(series, scale * value_at(event, column), number_at(event, "factor"));
        }
    }
}

/* The column that ends the path, or else the probed displacement that goes the farthest. */
static size_t column_to_draw(const simulation *run) {
    const scene *of = run->scene;
    if (of->path->has_column)
        return of->path->column;
    size_t chosen = of->column_count, k;
    double farthest = 0;
    const json_t *point;
    json_array_foreach(json_object_get(run->path, "points"), k, point) {
        for (size_t c = 0; c < of->column_count; c++) {
            const probe *p = probe_of_column(of, c);
            if (p && p->quantity == FLEXY_DISPLACEMENT && fabs(value_at(point, c)) > farthest) {
                farthest = fabs(value_at(point, c));
                chosen = c;
            }
        }
    }
    return chosen;
}

void draw_path(json_t *result, const char *name, const simulation *run) {
    const scene *of = run->scene;
    const size_t column = column_to_draw(run);
    const phrase words = column < of->column_count
                             ? quantity_words(of, &(expectation){.column = column})
                             : phrase_of("largest displacement");
    json_t *panel = figure_plot(
        figure_new(
            result, name,
            "The path of equilibria. Where it is dashed, it is unstable under a steady load.", 1),
        NULL, (axis){capitalised(words.text).text, LINEAR}, (axis){"Load factor, t", LINEAR});
    plot_path(panel, run, column, 1, (pen){"stable", BLUE}, true);
}
