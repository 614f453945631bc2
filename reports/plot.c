#include "plot.h"

#include "pen.h"
#include "slope.h"
#include "text.h"

#include <math.h>

static const char RESET[] =
    "  unset logscale; unset object; unset label; unset key; unset colorbox\n";

/* Centred on a place given in inches; gnuplot's own labels wander with the terminal. */
static void put_label(FILE *out, const layout *page, const char *text, double x, double y,
                      bool upright) {
    if (!*text)
        return;
    fputs("  set label ", out);
    put_gnuplot(out, text);
    fprintf(out, " noenhanced at screen %.4f,%.4f center front%s\n", x / page->width,
            y / page->height, upright ? " rotate by 90" : "");
}

/* A label of one line or two, of which the last is centred on the place. */
static void put_folded(FILE *out, const layout *page, const char *text, double room, double x,
                       double y, bool upright) {
    const size_t fold = label_fold(page, text, room);
    const double line = LABEL_LEADING * page->em;
    put_label(out, page, TEXT("%.*s", (int)fold, text), x - (upright ? line : 0),
              y + (upright ? 0 : line), upright);
    put_label(out, page, fold > 0 ? text + fold + 1 : text, x, y, upright);
}

static void put_x_ticks(FILE *out, const layout *page, const json_t *panel, const frame *box) {
    const axis_scale scale = scale_of(panel, "x");
    const double ems = (box->right - box->left) / page->em;
    const data_places places = places_of_data(panel);
    if (places.count > 0)
        ticks_write_at(out, scale, box->x, &places, ems);
    else
        ticks_write(out, "x", scale, box->x,
                    fmax(2, ems / fmax(3.4, ticks_width(scale, box->x, 6) + 1.2)));
}

static void put_axes(FILE *out, const layout *page, const json_t *panel, const frame *box) {
    const char *x_label = text_at(json_object_get(panel, "x"), "label");
    const double middle[2] = {(box->left + box->right) / 2, (box->bottom + box->top) / 2};
    fprintf(out,
            "  set lmargin at screen %.4f; set rmargin at screen %.4f\n"
            "  set bmargin at screen %.4f; set tmargin at screen %.4f\n",
            box->left / page->width, box->right / page->width, box->bottom / page->height,
            box->top / page->height);
    put_x_ticks(out, page, panel, box);
    ticks_write(out, "y", scale_of(panel, "y"), box->y,
                fmax(2, (box->top - box->bottom) / (2.2 * page->em)));
    fputs(*x_label ? "  set border 15 lw 0.8 front\n"
                   : "  unset border; unset xtics; unset ytics\n",
          out);
    put_label(out, page, x_label, middle[0], box->bottom - 2.7 * page->em, false);
    put_folded(out, page, text_at(json_object_get(panel, "y"), "label"), page->y_label_room,
               box->left - page->left + page->y_label_inset, middle[1], true);
    put_folded(out, page, text_at(panel, "title"), page->title_room, middle[0],
               box->top + 0.85 * page->em, false);
}

static void put_bar(FILE *out, const layout *page, const json_t *bar, const frame *box) {
    const double height = box->top - box->bottom;
    palette_write(out, page->style);
    fprintf(out, "  set colorbox vertical user origin screen %.4f,%.4f size screen %.4f,%.4f\n",
            (box->right + 0.8 * page->em) / page->width, box->bottom / page->height,
            0.9 * page->em / page->width, height / page->height);
    ticks_write(out, "cb", LINEAR, bar_range(bar), fmin(fmax(3, height / (2.2 * page->em)), 6));
    put_label(out, page, text_at(bar, "label"), box->right + page->right - 0.9 * page->em,
              box->bottom + height / 2, true);
}

static void put_notes(FILE *out, const layout *page, const json_t *panel, const frame *box) {
    size_t n;
    const json_t *note;
    json_array_foreach(json_object_get(panel, "notes"), n, note) {
        const double x = (number_at(note, "x") - box->x.low) / (box->x.high - box->x.low);
        const double y = (number_at(note, "y") - box->y.low) / (box->y.high - box->y.low);
        if (fabs(x) < 2 && fabs(y) < 2)
            put_label(out, page, text_at(note, "text"), box->left + x * (box->right - box->left),
                      box->bottom + y * (box->top - box->bottom), false);
    }
}

/* gnuplot warns of a series that has none. */
static bool has_drawn_points(const json_t *panel, const json_t *series) {
    double at[2];
    for (size_t p = 0; p < point_count(series); p++)
        if (placed_point(panel, series, p, at))
            return true;
    return false;
}

/* Solid lines go under the rest, so that a dashed one on the same path still shows. */
static void put_curves(FILE *out, const layout *page, const json_t *panel, bool lie_under,
                       size_t *row) {
    size_t s;
    const json_t *series;
    json_array_foreach(json_object_get(panel, "series"), s, series) {
        if (lie_under == (!flag_at(panel, "shape") && is_solid_line(series)) &&
            has_drawn_points(panel, series)) {
            fprintf(out, ", \\\n    data skip %zu every ::0::%zu using %s:%s ", *row + 1,
                    point_count(series) - 1,
                    scale_of(panel, "x") == LINEAR ? "($1)" : "($1 > 0 ? $1 : NaN)",
                    scale_of(panel, "y") == LINEAR ? "($2)" : "($2 > 0 ? $2 : NaN)");
            pen_write(out, page->style, series);
        }
        *row += point_count(series);
    }
}

void plot_panel(FILE *out, const layout *page, size_t index, size_t *row) {
    const json_t *panel = json_array_get(json_object_get(page->figure, "panels"), index);
    const frame box = layout_frame(page, index);
    fprintf(out, "\n%s", RESET);
    put_axes(out, page, panel, &box);
    put_notes(out, page, panel, &box);
    if (json_object_get(panel, "bar"))
        put_bar(out, page, json_object_get(panel, "bar"), &box);
    slopes_write(out, page, panel, &box);
    fputs("  plot NaN", out);
    size_t first_row = *row;
    put_curves(out, page, panel, true, &first_row);
    put_curves(out, page, panel, false, row);
    fputc('\n', out);
}

/* A key for each column, since gnuplot only guesses at the width of text. */
void plot_legend(FILE *out, const layout *page) {
    const size_t rows = (size_t)page->legend_rows, entries = json_array_size(page->legend);
    double left = fmax(0, page->width - legend_width(page)) / 2;
    if (entries > 0)
        fprintf(out, "\n%s  unset border; unset xtics; unset ytics\n", RESET);
    for (size_t entry = 0; entry < entries; entry++) {
        const json_t *series = json_array_get(page->legend, entry);
        if (entry > 0 && entry % rows == 0)
            left += legend_column_width(page, (int)(entry / rows) - 1);
        if (entry % rows == 0)
            fprintf(
                out,
                "  set key at screen %.4f,%.4f top left Left reverse samplen 2.5 spacing leading "
                "noenhanced\n  plot [0:1][0:1] NaN notitle",
                left / page->width, (page->legend_rows + 0.3) * page->legend_line / page->height);
        fputs(", \\\n    keyentry ", out);
        pen_write(out, page->style, series);
        fputs(" title ", out);
        put_gnuplot(out, text_at(series, "label"));
        if ((entry + 1) % rows == 0 || entry + 1 == entries)
            fputc('\n', out);
    }
}
