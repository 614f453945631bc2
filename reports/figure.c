#include "figure.h"

#include <string.h>

const char *stroke_name(stroke how) {
    static const char *const names[STROKES] = {"line", "markers", "marked-line",
                                               "mesh", "solid",   "band"};
    return names[how];
}

const char *scale_name(axis_scale scale) {
    static const char *const names[] = {"linear", "log10", "log2"};
    return names[scale];
}

static json_t *optional_text(const char *text) {
    return text_new(text ? text : "");
}

json_t *figure_new(json_t *result, const char *name, const char *caption, int columns) {
    return append_to(result, "figures",
                     json_pack("{ss so si s[]}", "name", name, "caption", text_new(caption),
                               "columns", columns, "panels"));
}

json_t *animation_new(json_t *result, const char *name, const char *caption, int columns) {
    json_t *figure = figure_new(result, name, caption, columns);
    json_object_set_new(figure, "moves", json_true());
    return figure;
}

static json_t *axis_new(axis along) {
    return json_pack("{so ss}", "label", optional_text(along.label), "scale",
                     scale_name(along.scale));
}

json_t *figure_plot(json_t *figure, const char *title, axis x, axis y) {
    return append_to(figure, "panels",
                     json_pack("{so so so s[]}", "title", optional_text(title), "x", axis_new(x),
                               "y", axis_new(y), "series"));
}

json_t *figure_shape(json_t *figure, const char *title, const char *x_label, const char *y_label) {
    json_t *panel = figure_plot(figure, title, (axis){x_label, LINEAR}, (axis){y_label, LINEAR});
    json_object_set_new(panel, "shape", json_true());
    return panel;
}

json_t *panel_series(json_t *panel, pen with, stroke how) {
    json_t *series = append_to(panel, "series",
                               json_pack("{so si si ss s[]}", "label", optional_text(with.label),
                                         "colour", (int)with.colour, "mark", with.mark, "stroke",
                                         stroke_name(how), "points"));
    if (with.is_own)
        json_object_set_new(series, "own", json_true());
    return series;
}

void series_point(json_t *series, double x, double y) {
    append_to(series, "points", json_pack("[oo]", number_new(x), number_new(y)));
}

void series_slope(json_t *series, double slope, bool over) {
    json_object_set_new(series, "slope", json_pack("{sf sb}", "value", slope, "over", over));
}

void series_free_slope(json_t *series, double slope) {
    json_object_set_new(series, "slope", json_pack("{sf sb}", "value", slope, "free", true));
}

void panel_tick_data(json_t *panel) {
    json_object_set_new(json_object_get(panel, "x"), "at_data", json_true());
}

void panel_name(json_t *panel, const char *name) {
    json_object_set_new(panel, "name", text_new(name));
}

void panel_bar(json_t *panel, const char *label, double low, double high) {
    json_object_set_new(panel, "bar",
                        json_pack("{so so so}", "label", text_new(label), "low", number_new(low),
                                  "high", number_new(high)));
}

json_t *panel_band(json_t *panel, int band) {
    json_t *series = panel_series(panel, (pen){0}, BAND);
    json_object_set_new(series, "level", json_real((band + 0.5) / BANDS));
    return series;
}

void panel_note(json_t *panel, double x, double y, const char *text) {
    if (!json_object_get(panel, "notes"))
        json_object_set_new(panel, "notes", json_array());
    append_to(
        panel, "notes",
        json_pack("{so so so}", "x", number_new(x), "y", number_new(y), "text", text_new(text)));
}

pen pen_in_turn(const char *label, size_t n) {
    return (pen){label, (colour)(BLUE + n % (COLOURS - BLUE)), (int)(n % MARKS)};
}

pen own_pen(const char *label, size_t n) {
    static const colour hues[] = {VERMILION, PURPLE, ORANGE};
    static const int marks[] = {0, 1, 3, 2, 4, 5};
    return (pen){label, hues[n % 3], marks[n % 6], true};
}

stroke stroke_of(const json_t *series) {
    for (stroke how = LINE; how < STROKES; how++)
        if (strcmp(text_at(series, "stroke"), stroke_name(how)) == 0)
            return how;
    return LINE;
}

size_t point_count(const json_t *series) {
    return json_array_size(json_object_get(series, "points"));
}
