#include "cases/output/history.h"

#include "cases/input/quantity.h"
#include "cases/output/body_figures.h"
#include "cases/output/words.h"
#include "reports/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ROWS = 1001, MOST_STILLS = 6, MOST_FRAMES = 51, MOST_PLOTS = 12, MOST_MARKED = 30 };

json_t *history_new(const scene *of, history_kind kind, pen with) {
    const int rows = scene_rows(of);
    return json_pack("{s[] s{s[] si} s{s[] si} so si si}", "rows", "stills", "panels", "wanted",
                     kind >= WITH_STILLS ? (int)fmin(rows, MOST_STILLS) : 0, "frames", "panels",
                     "wanted", kind >= WITH_FRAMES ? (int)fmin(rows, MOST_FRAMES) : 0, "label",
                     text_new(with.label ? with.label : ""), "colour", (int)with.colour, "mark",
                     with.mark);
}

static size_t wanted_of(const json_t *sequence) {
    return (size_t)json_integer_value(json_object_get(sequence, "wanted"));
}

/* Whether this row is the next of `wanted`, spread evenly from the first to the last. */
static bool is_due(int row, int last, size_t taken, size_t wanted) {
    return taken < wanted && row >= round((double)taken * last / fmax(1, (double)wanted - 1));
}

void history_end_stills(json_t *history, int last_row) {
    json_object_set_new(json_object_get(history, "stills"), "last", json_integer(last_row));
}

/* A level floor, under the body and a little beyond it. */
static void draw_floor(json_t *panel, const surface *b, double height) {
    double low[2] = {INFINITY, INFINITY}, high[2] = {-INFINITY, -INFINITY}, corners[4][3] = {{0}};
    for (size_t node = 0; node < b->points; node++) {
        for (size_t i = 0; i < 2; i++) {
            low[i] = fmin(low[i], b->x[3 * node + i]);
            high[i] = fmax(high[i], b->x[3 * node + i]);
        }
    }
    const double beyond = 0.08 * surface_size(b);
    for (int c = 0; c < 4; c++) {
        for (int i = 0; i < 2; i++)
            corners[c][i] = c >> i & 1 ? high[i] + beyond : low[i] - beyond;
        corners[c][b->dim - 1] = height;
    }
    picture_edges(
        panel,
        &(surface){b->dim, 4, (double *)corners, 1, 1, (size_t[]){0, 1, 2, 3}, .view = b->view},
        (pen){NULL, BLACK}, MESH);
}

static void add_frame(json_t *history, const char *sequence_name, const simulation *run) {
    json_t *sequence = json_object_get(history, sequence_name);
    const int last = (int)fmin(number_at(sequence, "last"), scene_rows(run->scene) - 1);
    if (!is_due(run->row, last, json_array_size(json_object_get(sequence, "panels")),
                wanted_of(sequence)))
        return;
    json_t *panel = figure_shape(sequence, TEXT("t = %.3g", flexy_time(run->state)), NULL, NULL);
    surface b = surface_in_view(run->scene, run->model, MOST_LINED_CELLS);
    if (!b.x)
        return;
    if (strcmp(sequence_name, "frames") == 0)
        picture_edges(panel, &b, (pen){NULL, GREY}, MESH);
    surface_pose(&b, run->model, flexy_displacement(run->state), view_magnification(run->scene));
    const flexy_problem *problem = &run->scene->problem;
    for (const flexy_load *load = problem->loads; load < problem->loads + problem->load_count;
         load++)
        if (load->kind == FLEXY_FLOOR && !load->value.function)
            draw_floor(panel, &b, load->value.constant[0]);
    picture_cells(panel, &b,
                  (pen){text_at(history, "label"), (colour)number_at(history, "colour")});
    surface_free(&b);
}

void history_record(json_t *history, const simulation *run) {
    add_frame(history, "stills", run);
    add_frame(history, "frames", run);
    const size_t wanted = (size_t)fmin(scene_rows(run->scene), MOST_ROWS);
    if (run->scene->type != PATH &&
        !is_due(run->row, scene_rows(run->scene) - 1,
                json_array_size(json_object_get(history, "rows")), wanted))
        return;
    json_t *row = append_to(history, "rows", json_pack("[o]", number_new(flexy_time(run->state))));
    for (size_t c = 0; c < run->scene->column_count; c++)
        json_array_append_new(row, number_new(run->values[c]));
}

void history_plot_column(json_t *panel, const json_t *history, size_t column, pen with) {
    const json_t *rows = json_object_get(history, "rows"), *row;
    if (column + 1 >= json_array_size(json_array_get(rows, 0))) /* such as a limit point's factor */
        return;
    json_t *series =
        panel_series(panel, with, json_array_size(rows) <= MOST_MARKED ? MARKED_LINE : LINE);
    size_t r;
    json_array_foreach(rows, r, row) {
        series_point(series, number_value(json_array_get(row, 0)),
                     number_value(json_array_get(row, column + 1)));
    }
}

/* One pen for a component, in every panel. */
static pen component_pen(const char *suffix) {
    static const char *const suffixes[] = {"x",       "y",       "z",         "xx",   "yy",
                                           "zz",      "xy",      "yz",        "xz",   "value",
                                           "kinetic", "elastic", "potential", "total"};
    size_t place = 0;
    while (place + 1 < sizeof suffixes / sizeof *suffixes && strcmp(suffixes[place], suffix) != 0)
        place++;
    return strcmp(suffix, "total") == 0 ? (pen){suffix, BLACK, 0} : pen_in_turn(suffix, place);
}

/* With the columns that continue it, further on. */
static void plot_probe(json_t *figure, const scene *of, const json_t *history, const probe *first) {
    json_t *panel = figure_plot(figure, first->name, history_axis(of->type == DYNAMIC),
                                (axis){capitalised(probe_words(first).text).text, LINEAR});
    for (const probe *p = first; p < of->probes + of->probe_count; p++)
        for (size_t c = 0; p->written == first->written && c < p->columns; c++)
            history_plot_column(
                panel, history, p->first_column + c,
                component_pen(strrchr(of->columns[p->first_column + c].name, '.') + 1));
}

void history_plot_probes(json_t *result, const char *name, const scene *of, const json_t *history) {
    const char *caption = scene_rows(of) > MOST_ROWS
                              ? "The probes, at a thousand of the reported times."
                              : "The probes.";
    json_t *figure = figure_new(result, name, caption, 2);
    for (size_t p = 0; p < of->probe_count && p < MOST_PLOTS; p++)
        if (!is_continuation(of, &of->probes[p]))
            plot_probe(figure, of, history, &of->probes[p]);
}

/* A run that ended early has no more pictures. */
static void add_picture(json_t *figure, const json_t *history, const char *sequence, size_t index) {
    json_t *panel =
        json_array_get(json_object_get(json_object_get(history, sequence), "panels"), index);
    if (panel)
        append_to(figure, "panels", json_incref(panel));
    else
        figure_shape(figure, "(stopped)", NULL, NULL);
}

void history_strip(json_t *result, const char *name, const char *caption, const json_t *histories) {
    const size_t stills = wanted_of(json_object_get(json_array_get(histories, 0), "stills"));
    json_t *figure = figure_new(result, name, caption,
                                (int)(json_array_size(histories) == 1 && stills > 4 ? 3 : stills));
    for (size_t f = 0; f < json_array_size(histories); f++)
        for (size_t still = 0; still < stills; still++)
            add_picture(figure, json_array_get(histories, f), "stills", still);
}

void history_animation(json_t *result, const char *name, const char *caption,
                       const json_t *histories) {
    json_t *figure = animation_new(result, name, caption, (int)json_array_size(histories));
    for (size_t frame = 0;
         frame < wanted_of(json_object_get(json_array_get(histories, 0), "frames")); frame++)
        for (size_t f = 0; f < json_array_size(histories); f++)
            add_picture(figure, json_array_get(histories, f), "frames", frame);
}
