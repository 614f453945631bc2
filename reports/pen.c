#include "pen.h"

#include "text.h"

#include <math.h>
#include <string.h>

const char *const COLOUR_NAMES[] = {"black",  "blue", "vermilion", "green", "orange",
                                    "purple", "sky",  "grey",      NULL};
const char *const DASH_NAMES[] = {"solid",      "dashed",    "dotted", "dash-dot",
                                  "short-dash", "long-dash", NULL};
const char *const MARKER_NAMES[] = {
    "circle",        "square",       "triangle",  "diamond", "down", "open-circle", "open-square",
    "open-triangle", "open-diamond", "open-down", "cross",   "plus", "none",        NULL};

/* The user's own method is drawn so many times as thick. */
static const double OWN_WIDTH = 1.9;

unsigned colour_rgb(colour hue) {
    static const unsigned colours[COLOURS] = {0x000000, 0x0072B2, 0xD55E00, 0x009E73,
                                              0xE69F00, 0xCC79A7, 0x56B4E9, 0x999999};
    return colours[hue];
}

/* The style's choice, or else the pen's. */
static size_t choice_of(const json_t *series, const char *chosen, const char *usual) {
    const json_t *given = json_object_get(series, chosen);
    return (size_t)json_integer_value(given ? given : json_object_get(series, usual));
}

static unsigned rgb_of(const figure_style *style, const json_t *series) {
    static const unsigned greys[COLOURS] = {0x000000, 0x202020, 0x585858, 0x404040,
                                            0x787878, 0x686868, 0x909090, 0xA0A0A0};
    const size_t hue = choice_of(series, "rgb", "colour");
    if (json_object_get(series, "rgb"))
        return hue & 0xFFFFFF;
    return !style->grey             ? colour_rgb((colour)(hue % COLOURS))
           : flag_at(series, "own") ? greys[BLACK]
                                    : greys[hue % COLOURS];
}

/* Three parts white to one of the colour. */
static unsigned tint(unsigned rgb) {
    return 0xC0C0C0 + (rgb >> 2 & 0x3F3F3F);
}

static unsigned blend(unsigned from, unsigned to, double share) {
    unsigned mixed = 0;
    for (int shift = 0; shift < 24; shift += 8)
        mixed |=
            (unsigned)lround((1 - share) * (from >> shift & 0xFF) + share * (to >> shift & 0xFF))
            << shift;
    return mixed;
}

/* Its lightness rises evenly. */
static const unsigned VIRIDIS[] = {0x440154, 0x3B528B, 0x21918C, 0x5EC962, 0xFDE725};

void palette_write(FILE *out, const figure_style *style) {
    fputs(style->grey ? "  set palette defined (0 '#303030', 1 '#F0F0F0'"
                      : "  set palette defined (",
          out);
    for (size_t stop = 0; !style->grey && stop < sizeof VIRIDIS / sizeof *VIRIDIS; stop++)
        fprintf(out, "%s%zu '#%06X'", stop ? ", " : "", stop, VIRIDIS[stop]);
    fprintf(out, "); set palette maxcolors %d\n", BANDS);
}

/* The colour of a face that is turned from the light. */
static unsigned shaded_fill(const figure_style *style, const json_t *series) {
    const double band = fmin(fmax(floor(number_at(series, "level") * BANDS), 0), BANDS - 1),
                 along = 4 * band / (BANDS - 1), stop = fmin(floor(along), 3);
    const unsigned lit = stroke_of(series) == SOLID
                             ? tint(rgb_of(style, series))
                             : blend(VIRIDIS[(int)stop], VIRIDIS[(int)stop + 1], along - stop);
    return blend(0, lit, fmin(fmax(number_at(series, "shade"), 0), 1));
}

static double width_of(const json_t *series) {
    const double given = number_at(series, "width");
    return given > 0 ? fmin(given, 10) : flag_at(series, "own") ? OWN_WIDTH : 1;
}

bool is_solid_line(const json_t *series) {
    return stroke_of(series) == LINE && choice_of(series, "dash", "mark") % DASHES == 0;
}

void pen_write(FILE *out, const figure_style *style, const json_t *series) {
    static const int markers[MARKS] = {7, 5, 9, 13, 11, 6, 4, 8, 12, 10, 2, 1};
    static const char *const dashes[DASHES] = {"solid",     "(7,4)", "(2,4)",
                                               "(9,4,2,4)", "(4,4)", "(14,4)"};
    const unsigned rgb = rgb_of(style, series);
    const int marker = markers[choice_of(series, "marker", "mark") % MARKS];
    const char *dash = dashes[choice_of(series, "dash", "mark") % DASHES];
    const double width = width_of(series);
    const char *size = flag_at(series, "own") ? "1.2*marker" : "marker";
    /* In greys, a shade would pass for another band. */
    if (json_object_get(series, "shade") && !(style->grey && stroke_of(series) == BAND)) {
        fprintf(out, "with filledcurves closed fs solid border lw 0.5 lc rgb '#%06X'",
                shaded_fill(style, series));
        return;
    }
    switch (stroke_of(series)) {
    case BAND: /* the border hides the seams between its polygons */
        fprintf(out, "with filledcurves closed fs solid border lw 0.5 lc palette frac %.4f",
                fmin(fmax(number_at(series, "level"), 0), 1));
        return;
    case SOLID:
        fprintf(out,
                "with filledcurves closed fc rgb '#%06X' fs solid border lc rgb '#%06X' lw 0.7",
                tint(rgb), rgb);
        return;
    case MESH:
        fprintf(out, "with lines lc rgb '#%06X' lw %.3g", rgb, 0.6 * width);
        return;
    case MARKERS:
        fprintf(out, "with points lc rgb '#%06X' lw %.3g pt %d ps %s", rgb, 1.2 * width, marker,
                size);
        return;
    case MARKED_LINE:
        fprintf(out, "with linespoints lc rgb '#%06X' lw %.3g dt %s pt %d ps %s", rgb, 1.3 * width,
                dash, marker, size);
        return;
    default:
        fprintf(out, "with lines lc rgb '#%06X' lw %.3g dt %s", rgb, 1.5 * width, dash);
    }
}

/* What tells a series from another. A plain line has no marker. */
static phrase look_of(stroke how, size_t hue, size_t mark) {
    return phrase_of("%d %zu %zu", (int)how, hue, how == LINE ? mark % DASHES : mark);
}

/* `owners` gives the label that has each look. Other marks are tried before other colours. */
static void take_free_look(json_t *series, json_t *owners) {
    const char *label = text_at(series, "label");
    const size_t first_hue = (size_t)json_integer_value(json_object_get(series, "colour")),
                 first_mark = (size_t)json_integer_value(json_object_get(series, "mark"));
    for (size_t step = 0; step < (size_t)COLOURS * MARKS; step++) {
        const size_t hue = (first_hue + step / MARKS) % COLOURS, mark = (first_mark + step) % MARKS;
        const phrase look = look_of(stroke_of(series), hue, mark);
        if (json_object_get(owners, look.text) && strcmp(text_at(owners, look.text), label) != 0)
            continue;
        json_object_set_new(owners, look.text, json_string(label));
        json_object_set_new(series, "colour", json_integer((json_int_t)hue));
        json_object_set_new(series, "mark", json_integer((json_int_t)mark));
        return;
    }
}

void figure_separate_pens(const json_t *figure) {
    json_t *owners = json_object(), *series;
    size_t p, s;
    const json_t *panel;
    json_array_foreach(json_object_get(figure, "panels"), p, panel) {
        json_array_foreach(json_object_get(panel, "series"), s, series) {
            if (*text_at(series, "label") && stroke_of(series) <= MARKED_LINE)
                take_free_look(series, owners);
        }
    }
    json_decref(owners);
}
