/* Another code's data, added to a figure. */
#include "cases/input/data.h"
#include "cases/input/restyle_parts.h"
#include "reports/figure.h"
#include "reports/file.h"
#include "reports/text.h"

#include <math.h>
#include <string.h>

/* A table's name stands for its plot too. */
static json_t *find_named(const json_t *items, const char *name, size_t length, const char *what) {
    char wanted[128];
    snprintf(wanted, sizeof wanted, "%.*s", (int)length, name);
    char as_plot[sizeof wanted + sizeof "-plot"];
    snprintf(as_plot, sizeof as_plot, "%s-plot", wanted);
    suggestion best = {.typed = wanted}, best_plot = {.typed = as_plot};
    json_t *item, *plot = NULL;
    size_t i;
    json_array_foreach(items, i, item) {
        const char *own = text_at(item, "name");
        if (strcmp(own, wanted) == 0)
            return item;
        plot = strcmp(own, as_plot) == 0 ? item : plot;
        suggest(&best, own);
        suggest(&best_plot, own);
    }
    best = best_plot.distance < best.distance ? best_plot : best;
    if (!plot)
        complain("--overlay: there is no %s '%s'%s%s", what, wanted,
                 best.nearest ? "; the nearest is " : "", best.nearest ? best.nearest : "");
    return plot;
}

/* The last mark that the panel does not use yet, with a dash of its own if one is left. */
static int spare_mark(const json_t *panel) {
    int users[MARKS] = {0}, best = MARKS - 1;
    size_t s;
    const json_t *series;
    json_array_foreach(json_object_get(panel, "series"), s, series) {
        const size_t mark = (size_t)json_integer_value(json_object_get(series, "mark")) % MARKS;
        users[mark] += 4;
        users[(mark + MARKS / 2) % MARKS]++;
    }
    for (int mark = MARKS - 1; mark >= 0; mark--)
        best = users[mark] < users[best] ? mark : best;
    return best;
}

/* One that another panel has already keeps its pen, for the legend shows it once. */
static pen overlay_pen(const json_t *figure, const json_t *into, const char *label) {
    size_t p, s;
    const json_t *panel, *series;
    json_array_foreach(json_object_get(figure, "panels"), p, panel) {
        json_array_foreach(json_object_get(panel, "series"), s, series) {
            if (strcmp(text_at(series, "label"), label) == 0)
                return (pen){label, (colour)json_integer_value(json_object_get(series, "colour")),
                             (int)json_integer_value(json_object_get(series, "mark"))};
        }
    }
    const size_t turn = json_array_size(json_object_get(into, "series"));
    return (pen){label, turn % 2 ? GREY : BLACK, spare_mark(into)};
}

static void add_series(const json_t *figure, json_t *panel, const data_table *table) {
    for (size_t column = 1; column < table->columns; column++) {
        json_t *series = panel_series(panel, overlay_pen(figure, panel, table->names[column]),
                                      table->rows > 30 ? LINE : MARKED_LINE);
        for (size_t row = 0; row < table->rows; row++)
            if (!isnan(data_at(table, row, column)))
                series_point(series, data_at(table, row, 0), data_at(table, row, column));
    }
}

static bool fits_axes(const json_t *panel, const data_table *table) {
    for (size_t row = 0; row < table->rows; row++)
        for (size_t column = 0; column < table->columns; column++)
            if (data_at(table, row, column) <= 0 &&
                strcmp(text_at(json_object_get(panel, column ? "y" : "x"), "scale"),
                       scale_name(LINEAR)) != 0)
                return fault(table->places[row],
                             "%g, under '%.60s', cannot be drawn on the figure's logarithmic axis",
                             data_at(table, row, column), table->names[column]);
    return true;
}

static json_t *named_panel(const json_t *figure, const char *name) {
    suggestion best = {.typed = name};
    json_t *panel = find_panel(figure, &best);
    if (!panel)
        complain("--overlay: there is no panel '%.100s'; the nearest is '%s', and they have the "
                 "numbers 1 to %zu",
                 name, best.nearest, json_array_size(json_object_get(figure, "panels")));
    return panel;
}

/* A panel's title may hold " = ", which does not end its name. */
static const char *sign_of(const char *option) {
    const char *sign = strchr(option, '=');
    while (sign && sign > option && sign[-1] == ' ' && sign[1] == ' ')
        sign = strchr(sign + 1, '=');
    return sign;
}

bool add_overlay(json_t *results, const char *option) {
    const char *slash = strchr(option, '/'), *equals = sign_of(option);
    if (!slash || !equals || equals < slash)
        return complain("--overlay takes CASE/NAME=TABLE or CASE/NAME/PANEL=TABLE, not '%s'",
                        option);
    const char *name = slash + 1, *end = name + strcspn(name, "/=");
    const json_t *result = find_named(results, option, (size_t)(slash - option), "case");
    const json_t *figure = result ? find_named(json_object_get(result, "figures"), name,
                                               (size_t)(end - name), "figure")
                                  : NULL;
    json_t *panel = !figure ? NULL
                    : *end == '='
                        ? named_panel(figure, "1")
                        : named_panel(figure, TEXT("%.*s", (int)(equals - end - 1), end + 1));
    if (!panel)
        return false;
    data_table table;
    const bool good = data_read(&table, equals + 1) && fits_axes(panel, &table);
    if (good)
        add_series(figure, panel, &table);
    data_free(&table);
    return good;
}
