#include "slope.h"

#include <math.h>

enum { MOST_TRIANGLES = 12, SPOTS = 7, LABEL_SPOT = SPOTS - 1 };

/* How far a segment's own slope may be from that of a triangle which is put beside it. */
static const double SLOPE_MATCH = 0.15;

static const double NARROWEST = 0.8; /* such a triangle, in ems */

/* A right triangle, in the axes' own measure. Its hypotenuse is centred on (x, y), and its upright
 * leg stands on the right if `leg` is 1. */
typedef struct {
    double x, y, half, slope, leg;
} triangle;

typedef struct {
    double x, y; /* in ems, from the frame's lower left corner */
} spot;

typedef struct {
    const json_t *panel;
    const frame *box;
    spot size;
    triangle drawn[MOST_TRIANGLES];
    int count;
} canvas;

static spot spot_at(const canvas *on, double x, double y) {
    const frame *box = on->box;
    return (spot){(x - box->x.low) / (box->x.high - box->x.low) * on->size.x,
                  (y - box->y.low) / (box->y.high - box->y.low) * on->size.y};
}

/* Beside the segment that ends at point `end`, and `along` that far. `side` is 1 for over it. */
static bool place(const canvas *on, const json_t *series, size_t end, double along, double side,
                  triangle *t) {
    const json_t *given = json_object_get(series, "slope");
    const frame *box = on->box;
    double from[2], to[2];
    if (!placed_point(on->panel, series, end - 1, from) ||
        !placed_point(on->panel, series, end, to))
        return false;
    const double own = (to[1] - from[1]) / (to[0] - from[0]), span = box->y.high - box->y.low;
    t->slope = copysign(number_at(given, "value"), own);
    t->half = fmin(0.25 * fabs(to[0] - from[0]), 0.06 * (box->x.high - box->x.low));
    t->x = from[0] + along * (to[0] - from[0]);
    t->leg = -side * copysign(1, t->slope); /* away from the line */
    /* Under a shallow line, the label needs more room than the triangle gives it. */
    const double gap = fmax(0.03 * span, 0.6 * span / on->size.y - fabs(t->half * t->slope));
    t->y = from[1] + along * (to[1] - from[1]) + side * gap;
    const double ems = 2 * t->half / (box->x.high - box->x.low) * on->size.x;
    return !flag_at(given, "free") ||
           (fabs(own - t->slope) <= SLOPE_MATCH * fabs(t->slope) && ems >= NARROWEST);
}

/* Its corners, the middles of its sides, and the middle of its label. */
static void find_spots(const canvas *on, const triangle *t, spot spots[SPOTS]) {
    static const double parts[SPOTS][2] = {{-1, -1}, {1, -1}, {1, 1}, {0, 0},
                                           {0, -1},  {1, 0},  {1, 0}};
    for (int k = 0; k < SPOTS; k++)
        spots[k] = spot_at(on, t->x + parts[k][0] * t->leg * t->half,
                           t->y + parts[k][1] * t->leg * t->half * t->slope);
    spots[LABEL_SPOT].x += t->leg * (t->slope == round(t->slope) ? 0.6 : 1.2);
}

static double radius_of(int k) {
    return k == LABEL_SPOT ? 0.5 : 0;
}

static double distance_to_segment(spot p, spot a, spot b) {
    const double dx = b.x - a.x, dy = b.y - a.y;
    const double s = fmin(fmax(((p.x - a.x) * dx + (p.y - a.y) * dy) / (dx * dx + dy * dy), 0), 1);
    return hypot(p.x - a.x - s * dx, p.y - a.y - s * dy);
}

static double distance_to_series(const canvas *on, const json_t *series, spot p) {
    double least = INFINITY, from[2], to[2];
    for (size_t end = 1; end < point_count(series); end++)
        if (placed_point(on->panel, series, end - 1, from) &&
            placed_point(on->panel, series, end, to))
            least = fmin(least, distance_to_segment(p, spot_at(on, from[0], from[1]),
                                                    spot_at(on, to[0], to[1])));
    return least;
}

static double room_in_frame(const canvas *on, const triangle *t) {
    spot spots[SPOTS];
    find_spots(on, t, spots);
    double least = INFINITY;
    for (int k = 0; k < SPOTS; k++)
        least = fmin(least, fmin(fmin(spots[k].x, on->size.x - spots[k].x),
                                 fmin(spots[k].y, on->size.y - spots[k].y)) -
                                radius_of(k));
    return least;
}

/* From the frame, the other series and the other triangles. */
static double clearance(const canvas *on, const json_t *own, const triangle *t) {
    spot spots[SPOTS], others[SPOTS];
    find_spots(on, t, spots);
    double least = room_in_frame(on, t);
    size_t s;
    const json_t *series;
    json_array_foreach(json_object_get(on->panel, "series"), s, series) {
        for (int k = 0; k < SPOTS && series != own; k++)
            least = fmin(least, distance_to_series(on, series, spots[k]) - radius_of(k));
    }
    for (int d = 0; d < on->count; d++) {
        find_spots(on, &on->drawn[d], others);
        for (int k = 0; k < SPOTS; k++)
            for (int o = 0; o < SPOTS; o++)
                least = fmin(least, hypot(spots[k].x - others[o].x, spots[k].y - others[o].y) -
                                        radius_of(k) - radius_of(o) - 0.5);
    }
    return least;
}

/* The first place with ample room, from the last segment back; or else the roomiest. */
static bool place_freely(const canvas *on, const json_t *series, triangle *best) {
    static const double ALONG[] = {0.5, 0.7, 0.3}, AMPLE = 0.9, LEAST = 0.25;
    double most = LEAST;
    for (size_t end = point_count(series) - 1; end > 0; end--) {
        for (int way = 0; way < 6 && most < AMPLE; way++) {
            triangle t;
            if (!place(on, series, end, ALONG[way / 2], way % 2 ? 1 : -1, &t))
                continue;
            const double room = clearance(on, series, &t);
            if (room > most) {
                most = room;
                *best = t;
            }
        }
    }
    return most > LEAST;
}

static bool is_drawn(const canvas *on, double slope) {
    for (int d = 0; d < on->count; d++)
        if (fabs(on->drawn[d].slope) == fabs(slope))
            return true;
    return false;
}

static void put_triangle(FILE *out, const triangle *t) {
    const double run = t->leg * t->half;
    const double upright = pow(10, t->x + run), tip = pow(10, t->x - run);
    const double level = pow(10, t->y - run * t->slope), apex = pow(10, t->y + run * t->slope);
    fprintf(out,
            "  set object polygon from %g,%g to %g,%g to %g,%g to %g,%g fs empty border lc 'black' "
            "lw 0.7\n",
            tip, level, upright, level, upright, apex, tip, level);
    fprintf(out, "  set label '%.3g' at %g,%g %s offset %g,0\n", fabs(t->slope), upright,
            pow(10, t->y), t->leg > 0 ? "left" : "right", 0.35 * t->leg);
}

static bool find_triangle(const canvas *on, const json_t *series, triangle *t) {
    const json_t *given = json_object_get(series, "slope");
    if (!given || point_count(series) < 2)
        return false;
    if (flag_at(given, "free"))
        return !is_drawn(on, number_at(given, "value")) && place_freely(on, series, t);
    /* A style's range may have left it outside. */
    return place(on, series, point_count(series) - 1, 0.5, flag_at(given, "over") ? 1 : -1, t) &&
           room_in_frame(on, t) > -1.5 && fabs(t->y) + fabs(t->half * t->slope) < 300;
}

void slopes_write(FILE *out, const layout *page, const json_t *panel, const frame *box) {
    if (scale_of(panel, "x") == LINEAR || scale_of(panel, "y") == LINEAR)
        return;
    canvas on = {
        panel, box, {(box->right - box->left) / page->em, (box->top - box->bottom) / page->em}};
    size_t s;
    const json_t *series;
    json_array_foreach(json_object_get(panel, "series"), s, series) {
        if (on.count < MOST_TRIANGLES && find_triangle(&on, series, &on.drawn[on.count]))
            put_triangle(out, &on.drawn[on.count++]);
    }
}
