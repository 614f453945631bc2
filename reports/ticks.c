#include "ticks.h"

#include "text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    double at;
    char label[64]; /* empty for a minor tick */
} tick;

enum { MOST_TICKS = 64 };

typedef struct {
    int count;
    tick each[MOST_TICKS];
} ticks;

static tick *add_tick(ticks *all, double at) {
    tick *added = &all->each[all->count < MOST_TICKS ? all->count++ : MOST_TICKS - 1];
    *added = (tick){.at = at};
    return added;
}

/* 1, 2 or 5 times a power of ten, for about that many labels. */
static double linear_step(range r, double labels) {
    const double rough = (r.high - r.low) / labels, power = pow(10, floor(log10(rough)));
    return power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : rough > power ? 2 : 1);
}

static void label_power(tick *one, const char *mantissa, int exponent) {
    snprintf(one->label, sizeof one->label, "%.32s10^{%s%d}", mantissa, exponent < 0 ? "−" : "",
             abs(exponent));
}

/* All labels share their decimals and, for very large or small values, their power of ten. */
static void linear_ticks(ticks *all, range r, double labels) {
    double step = linear_step(r, fmin(labels, 12));
    if (floor(r.high / step) - ceil(r.low / step) < 1)
        step = linear_step(r, 5);
    const double first = ceil(r.low / step), last = floor(r.high / step);
    const int size = (int)floor(log10(fmax(fabs(first), fabs(last)) * step) + 1e-9);
    const int exponent = size >= 5 || size < -3 ? size : 0;
    const int decimals = (int)fmin(15, fmax(0, exponent - floor(log10(step) + 1e-9)));
    for (int k = 0; k <= last - first && k < MOST_TICKS; k++) {
        tick *one = add_tick(all, (first + k) * step + 0.0);
        const bool scaled = exponent != 0 && one->at != 0;
        char number[32];
        snprintf(number, sizeof number, "%s%.*f%s", one->at < 0 ? "−" : "",
                 one->at == 0 ? 0 : decimals, fabs(one->at) / pow(10, exponent), scaled ? "×" : "");
        if (scaled)
            label_power(one, number, exponent);
        else
            snprintf(one->label, sizeof one->label, "%s", number);
    }
}

static void log_ticks(ticks *all, axis_scale scale, range r, double labels) {
    const double unit = scale == LOG2 ? log10(2) : 1, units = (r.high - r.low) / unit;
    const double skip = ceil(units / (fmin(labels, 12) + 1));
    for (int k = (int)floor(r.low / unit); k <= floor(r.high / unit + 1e-9); k++) {
        for (int minor = 2; scale == LOG10 && units < 4 && minor < 10; minor++)
            add_tick(all, minor * pow(10, k));
        const bool labelled = fmod(k, skip) == 0;
        if (k * unit < r.low - 1e-9 || (!labelled && units > 30))
            continue;
        tick *one = add_tick(all, pow(scale == LOG2 ? 2 : 10, k));
        if (labelled && scale == LOG2)
            snprintf(one->label, sizeof one->label, "%s%.12g", k < 0 ? "1/" : "", pow(2, abs(k)));
        else if (labelled)
            label_power(one, "", k);
    }
}

typedef enum { AS_DECIMALS, AS_FRACTIONS, AS_POWERS } notation;

static void label_place(tick *one, notation how) {
    const double size = fabs(one->at);
    const char *sign = one->at < 0 ? "−" : "";
    if (how == AS_POWERS && size > 0) {
        const int exponent = (int)floor(log10(size) + 1e-4);
        const phrase mantissa = phrase_of("%s%.3g×", sign, size / pow(10, exponent));
        label_power(one, strcmp(mantissa.text, "1×") == 0 ? "" : mantissa.text, exponent);
    } else if (how == AS_FRACTIONS && size < 1) {
        snprintf(one->label, sizeof one->label, "1/%.0f", 1 / size);
    } else {
        snprintf(one->label, sizeof one->label, size >= 100 ? "%s%.0f" : "%s%.3g", sign, size);
    }
}

/* For a log axis that holds fewer than two powers: labels at 1, 2 and 5; or, if it is shorter
 * still, as on a linear one. */
static void short_log_ticks(ticks *all, range r, double labels) {
    const notation how = r.low < -4 || r.high >= 5 ? AS_POWERS : AS_DECIMALS;
    int labelled = 0;
    for (int k = (int)floor(r.low); k <= floor(r.high); k++) {
        for (int digit = 1; digit < 10; digit++) {
            const double place = k + log10(digit);
            if (place < r.low - 1e-9 || place > r.high + 1e-9)
                continue;
            tick *one = add_tick(all, digit * pow(10, k));
            if (10 % digit == 0) {
                label_place(one, how);
                labelled++;
            }
        }
    }
    if (labelled >= 2)
        return;
    all->count = 0;
    linear_ticks(all, (range){pow(10, r.low), pow(10, r.high)}, fmin(labels, 4));
}

static ticks find_ticks(axis_scale scale, range r, double labels) {
    const double unit = scale == LOG2 ? log10(2) : 1;
    ticks all = {0};
    if (scale == LINEAR)
        linear_ticks(&all, r, labels);
    else if (floor(r.high / unit + 1e-9) - ceil(r.low / unit - 1e-9) < 1)
        short_log_ticks(&all, r, labels);
    else
        log_ticks(&all, scale, r, labels);
    return all;
}

static void put_ticks(FILE *out, const char *key, axis_scale scale, range r, const ticks *all) {
    if (scale != LINEAR)
        r = (range){pow(10, r.low), pow(10, r.high)};
    fprintf(out, "  set %srange [%.15g:%.15g]\n", key, r.low, r.high);
    if (scale != LINEAR)
        fprintf(out, "  set logscale %s\n", key);
    fprintf(out, "  set %stics (", key);
    for (int t = 0; t < all->count; t++)
        fprintf(out, "%s'%s' %.15g%s", t ? ", " : "", all->each[t].label, all->each[t].at,
                *all->each[t].label ? "" : " 1");
    fputs(")\n", out);
}

void ticks_write(FILE *out, const char *key, axis_scale scale, range r, double labels) {
    const ticks all = find_ticks(scale, r, labels);
    put_ticks(out, key, scale, r, &all);
}

static double label_ems(const char *label) {
    return 0.56 * (text_width(label) - (strchr(label, '^') ? 3.4 : 0));
}

double ticks_width(axis_scale scale, range r, double labels) {
    const ticks all = find_ticks(scale, r, labels);
    double widest = 0;
    for (int t = 0; t < all.count; t++)
        widest = fmax(widest, label_ems(all.each[t].label));
    return widest;
}

static double measure_on(axis_scale scale, double x) {
    return scale == LINEAR ? x : log10(x);
}

static bool is_whole(double x) {
    return fabs(x) < 1e6 && fabs(x - round(x)) <= 1e-9 * fabs(x);
}

static bool is_short(double x) {
    return is_whole(x) || fabs(strtod(TEXT("%.3g", x), NULL) - x) <= 1e-9 * fabs(x);
}

bool ticks_span(axis_scale scale, range r, const data_places *places) {
    if (places->count < 2)
        return false;
    const double span = r.high - r.low, first = measure_on(scale, places->at[0]) - r.low,
                 last = measure_on(scale, places->at[places->count - 1]) - r.low;
    return first >= -1e-9 * span && last <= (1 + 1e-9) * span && last - first >= 0.75 * span;
}

bool ticks_are_round(axis_scale scale, range r, const data_places *places) {
    const double *at = places->at, least = 0.08 * (r.high - r.low);
    bool all = true;
    for (size_t k = 0; k < places->count; k++)
        all &= is_short(at[k]) &&
               (k == 0 || measure_on(scale, at[k]) - measure_on(scale, at[k - 1]) >= least);
    return all;
}

/* One for the whole axis. */
static notation notation_for(axis_scale scale, const data_places *places) {
    bool all_fractions = scale == LOG2, all_powers = scale == LOG10, any_extreme = false;
    for (const double *x = places->at; x < places->at + places->count; x++) {
        all_fractions &= is_whole(*x) || is_whole(1 / *x);
        all_powers &= is_whole(log10(*x));
        any_extreme |= *x != 0 && (fabs(*x) < 1e-4 || fabs(*x) >= 1e6);
    }
    return all_fractions ? AS_FRACTIONS : all_powers || any_extreme ? AS_POWERS : AS_DECIMALS;
}

/* A label that would touch the one before it is left off. */
void ticks_write_at(FILE *out, axis_scale scale, range r, const data_places *places, double ems) {
    const notation how = notation_for(scale, places);
    ticks all = {0};
    double free_from = -INFINITY;
    for (size_t k = 0; k < places->count; k++) {
        tick *one = add_tick(&all, places->at[k]);
        label_place(one, how);
        const double middle = (measure_on(scale, one->at) - r.low) / (r.high - r.low) * ems,
                     half = label_ems(one->label) / 2;
        if (middle - half < free_from)
            one->label[0] = '\0';
        else
            free_from = middle + half + 0.5;
    }
    put_ticks(out, "x", scale, r, &all);
}
