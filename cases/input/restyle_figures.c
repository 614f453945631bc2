/* A style's series, panels and axes. */
#include "cases/input/restyle_parts.h"
#include "reports/layout.h"
#include "reports/pen.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool read_colour(const datum *v, json_t *changes) {
    if (!v)
        return true;
    if (is_blank(v))
        return fault(v->key_at,
                     "a colour such as '#D55E00' needs its quotes, since # starts a comment");
    const char *digits = v->text + (*v->text == '#');
    const bool is_hex = strlen(digits) == 6 && strspn(digits, "0123456789abcdefABCDEF") == 6;
    if (!is_hex && digits > v->text)
        return fault(v->at, "a colour has six hexadecimal digits, as in '#D55E00'");
    const int hue = is_hex                         ? BLACK
                    : strcmp(v->text, "red") == 0  ? VERMILION
                    : strcmp(v->text, "gray") == 0 ? GREY
                                                   : read_word(v, COLOUR_NAMES);
    if (hue >= 0)
        json_object_set_new(
            changes, "rgb",
            json_integer(is_hex ? strtol(digits, NULL, 16) : colour_rgb((colour)hue)));
    return hue >= 0;
}

static bool read_choice(const datum *v, const char *const *words, json_t *changes) {
    const int place = v ? read_word(v, words) : 0;
    if (v && place >= 0)
        json_object_set_new(changes, v->key, json_integer(place));
    return place >= 0;
}

/* A decimal or a fraction; NaN for anything else. */
static double number_in(const datum *v) {
    char *end;
    double x = strtod(v->text, &end);
    if (end > v->text && *end == '/')
        x /= strtod(end + 1, &end);
    return end > v->text && !*end && fabs(x) < 1e100 ? x : NAN;
}

static bool read_changes(const datum *block, json_t *changes) {
    if (!require_keys(block, "a series",
                      KEYS("label", "colour", "color", "dash", "marker", "width", "show")))
        return false;
    const datum *width = member(block, "width");
    if (width && !(number_in(width) >= 0.1 && number_in(width) <= 10))
        return fault(width->at, "a series' width is a factor on the usual one, from 0.1 to 10");
    if (width)
        json_object_set_new(changes, "width", json_real(number_in(width)));
    bool shows = true;
    if (!style_flag(member(block, "show"), &shows))
        return false;
    if (!shows)
        json_object_set_new(changes, "points", json_array());
    return style_text(member(block, "label"), changes, "label") &&
           read_colour(member(block, "colour"), changes) &&
           read_colour(member(block, "color"), changes) &&
           read_choice(member(block, "dash"), DASH_NAMES, changes) &&
           read_choice(member(block, "marker"), MARKER_NAMES, changes);
}

/* A style names a series by the label that it was stored with. */
static const char *stored_label(const json_t *series) {
    return text_at(series, json_object_get(series, "stored_label") ? "stored_label" : "label");
}

static void change_series(json_t *series, json_t *changes) {
    json_object_set_new(series, "stored_label", json_string(stored_label(series)));
    json_object_update(series, changes);
    const stroke how = stroke_of(series);
    if (json_object_get(changes, "marker") &&
        (how == LINE || how == MARKED_LINE || how == MARKERS)) {
        const bool has_marker = number_at(changes, "marker") < MARKS;
        json_object_set_new(series, "stroke",
                            json_string(stroke_name(!has_marker   ? LINE
                                                    : how == LINE ? MARKED_LINE
                                                                  : how)));
    }
    if (point_count(series) == 0)
        json_object_set_new(series, "label", json_string(""));
}

static bool change_all(const json_t *panels, json_t *changes, suggestion *best) {
    bool is_found = false;
    size_t p, s;
    json_t *panel, *series;
    json_array_foreach(panels, p, panel) {
        json_array_foreach(json_object_get(panel, "series"), s, series) {
            if (strcmp(stored_label(series), best->typed) == 0) {
                change_series(series, changes);
                is_found = true;
            } else if (*stored_label(series)) {
                suggest(best, stored_label(series));
            }
        }
    }
    return is_found;
}

bool restyle_series(style_sheet sheet, const datum *block, const json_t *panels,
                    const json_t *tables) {
    if (!style_block(block, "nodal: {label: Ours}"))
        return false;
    EACH_MEMBER(item, block) {
        json_t *changes = json_object();
        suggestion best = {.typed = item->key};
        const bool good = read_changes(item, changes);
        bool is_found = good && change_all(panels, changes, &best);
        for (size_t t = 0; good && *text_at(changes, "label") && t < json_array_size(tables); t++)
            is_found |=
                relabel_cells(json_array_get(tables, t), item->key, text_at(changes, "label"));
        json_decref(changes);
        if (!good || (!is_found && !style_lacks(sheet, item->key_at, "series", &best)))
            return false;
    }
    return true;
}

static bool read_range(const datum *v, bool is_linear, json_t *along) {
    if (!v)
        return true;
    if (v->kind != LIST || v->count != 2)
        return fault(v->at, "a range is [LOW, HIGH], of which either may be auto");
    const double ends[2] = {number_in(v->first), number_in(v->last)};
    for (int k = 0; k < 2; k++) {
        const datum *end = k ? v->last : v->first;
        if (isnan(ends[k]) && strcmp(end->text, "auto") != 0)
            return fault(end->at, "an end of a range is a number or auto, not '%.60s'", end->text);
        if (!is_linear && ends[k] < 1e-100)
            return fault(end->at, "the axis is logarithmic, so its range must be positive; or give "
                                  "scale: linear");
        json_object_del(along, k ? "high" : "low");
        if (!isnan(ends[k]))
            json_object_set_new(along, k ? "high" : "low", json_real(ends[k]));
    }
    return !(ends[1] - ends[0] <= 1e-9 * fabs(ends[0]) + 1e-100) ||
           fault(v->at, "a range must rise from its first number to its second");
}

static bool read_scale(const datum *v, json_t *panel, const char *key) {
    if (!v)
        return true;
    const int place = read_word(v, KEYS("linear", "log"));
    if (place < 0)
        return false;
    if (flag_at(panel, "shape"))
        return fault(v->key_at, "the picture of a body keeps equal, linear axes");
    json_t *alone = json_pack("{s[O]}", "panels", panel);
    const int before = undrawn_points(alone);
    if ((scale_of(panel, key) == LINEAR) != (place == 0))
        json_object_set_new(json_object_get(panel, key), "scale",
                            json_string(scale_name(place ? LOG10 : LINEAR)));
    const int lost = undrawn_points(alone) - before;
    json_decref(alone);
    return lost <= 0 ||
           fault(v->at, "a logarithmic axis would lose %d points that are zero or negative", lost);
}

static bool restyle_axis(const datum *block, json_t *panel, const char *key) {
    json_t *along = json_object_get(panel, key);
    if (!require_keys(block, "an axis", KEYS("label", "range", "scale")) ||
        !style_text(member(block, "label"), along, "label"))
        return false;
    if (member(block, "label") && !*text_at(along, "label")) /* it would lose its ticks too */
        json_object_set_new(along, "label", json_string(" "));
    return read_scale(member(block, "scale"), panel, key) &&
           read_range(member(block, "range"), scale_of(panel, key) == LINEAR, along);
}

static bool restyle_panel(const datum *block, json_t *panel) {
    if (!json_object_get(panel, "name")) /* so that it is still found under a new title */
        panel_name(panel, text_at(panel, "title"));
    return style_text(member(block, "title"), panel, "title") &&
           style_text(member(block, "bar"), json_object_get(panel, "bar"), "label") &&
           restyle_axis(member(block, "x"), panel, "x") &&
           restyle_axis(member(block, "y"), panel, "y");
}

json_t *find_panel(const json_t *figure, suggestion *best) {
    const json_t *panels = json_object_get(figure, "panels");
    size_t p;
    json_t *panel;
    json_array_foreach(panels, p, panel) {
        const char *names[] = {text_at(panel, "name"), text_at(panel, "title"),
                               text_at(json_object_get(panel, "y"), "label")};
        for (size_t n = 0; n < sizeof names / sizeof *names; n++) {
            if (*names[n] && strcmp(names[n], best->typed) == 0)
                return panel;
            if (*names[n])
                suggest(best, names[n]);
        }
    }
    char *end;
    const long number = strtol(best->typed, &end, 10);
    best->nearest = best->nearest ? best->nearest : "1";
    return *end || number < 1 ? NULL : json_array_get(panels, (size_t)number - 1);
}

static bool restyle_named_panels(style_sheet sheet, const datum *block, const json_t *figure) {
    if (!style_block(block, "2: {title: The tip}"))
        return false;
    EACH_MEMBER(item, block) {
        suggestion best = {.typed = item->key};
        json_t *panel = find_panel(figure, &best), *alone = json_pack("[O*]", panel);
        const bool good =
            panel ? require_keys(item, "a panel", KEYS("title", "x", "y", "bar", "series")) &&
                        restyle_panel(item, panel) &&
                        restyle_series(sheet, member(item, "series"), alone, NULL)
                  : style_lacks(sheet, item->key_at, "panel", &best);
        json_decref(alone);
        if (!good)
            return false;
    }
    return true;
}

static bool choose_panels(style_sheet sheet, const datum *list, json_t *figure) {
    if (!list)
        return true;
    if (list->kind != LIST || list->count == 0 || flag_at(figure, "moves"))
        return fault(list->at, "this takes a list of a still figure's panels, as in [tip.y, 1]");
    json_t *chosen = json_array();
    bool good = true;
    for (const datum *item = list->first; item && good; item = item->next) {
        suggestion best = {.typed = item->text};
        json_t *panel = find_panel(figure, &best);
        good = panel ? json_array_append(chosen, panel) == 0
                     : style_lacks(sheet, item->at, "panel", &best);
    }
    if (good && json_array_size(chosen) > 0)
        json_object_set(figure, "panels", chosen);
    json_decref(chosen);
    return good;
}

static bool resize(const datum *block, json_t *figure) {
    double width = number_at(figure, "width"), height = number_at(figure, "height");
    int columns = (int)json_integer_value(json_object_get(figure, "columns"));
    if (member(block, "across") && flag_at(figure, "moves"))
        return fault(member(block, "across")->key_at, "an animation keeps its panels as they are");
    if (!style_size(block, &width, &height) ||
        !style_whole(member(block, "across"), 1, 12, &columns))
        return false;
    json_object_set_new(figure, "width", number_new(width));
    json_object_set_new(figure, "height", number_new(height));
    json_object_set_new(figure, "columns", json_integer(columns));
    return true;
}

bool restyle_figure(style_sheet sheet, const datum *block, json_t *figure) {
    if (!require_keys(block, "a figure",
                      KEYS("x", "y", "title", "bar", "series", "panels", "show", "across", "width",
                           "height")))
        return false;
    const json_t *panels = json_object_get(figure, "panels");
    for (size_t p = 0; p < json_array_size(panels); p++)
        if (!restyle_panel(block, json_array_get(panels, p)))
            return false;
    const datum *named = member(block, "panels");
    return resize(block, figure) && restyle_series(sheet, member(block, "series"), panels, NULL) &&
           (named && named->kind == LIST ? choose_panels(sheet, named, figure)
                                         : restyle_named_panels(sheet, named, figure)) &&
           choose_panels(sheet, member(block, "show"), figure);
}
