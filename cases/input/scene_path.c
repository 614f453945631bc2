#include "cases/input/scene_path.h"

#include "cases/input/blocks.h"
#include "cases/input/suggest.h"

#include <math.h>
#include <string.h>

enum { MOST_STEPS = 10000 };

static bool find_column(const scene *s, const datum *entry, size_t *column) {
    suggestion best = {.typed = entry->key};
    suggest(&best, "time");
    for (*column = 0; *column < s->column_count; ++*column) {
        if (strcmp(s->columns[*column].name, entry->key) == 0)
            return true;
        suggest(&best, s->columns[*column].name);
    }
    return fault(entry->key_at,
                 "a path ends at a value of time, or of a probe's column, but there is no column "
                 "'%.60s'; the nearest is '%s'",
                 entry->key, best.nearest ? best.nearest : "time");
}

static bool read_until(scene *s, const datum *until, struct scene_path *path) {
    if (is_blank(until))
        return true;
    if (until->kind != BLOCK || !until->first)
        return fault(until->at, "'until' takes a column and its value, such as {tip.y: -2}");
    path->options.factor = INFINITY;
    EACH_MEMBER(entry, until) {
        const bool is_factor = strcmp(entry->key, "time") == 0;
        if (!is_factor && path->has_column)
            return fault(entry->key_at, "'until' takes only one column, beside time");
        path->has_column |= !is_factor;
        if (!(is_factor || find_column(s, entry, &path->column)) ||
            !read_constant(s->algebra, entry, is_factor ? &path->options.factor : &path->value))
            return false;
    }
    return true;
}

static bool read_number(scene *s, const datum *v, int most, int *number) {
    return read_whole(s->algebra, v, number) &&
           (!v || (*number >= 1 && *number <= most) ||
            fault(v->at, "'%s' must be from 1 to %d, not %d", v->key, most, *number));
}

bool read_path(scene *s, const datum *block) {
    struct scene_path *path = s->path = document_take(&s->store, 1, sizeof *path);
    path->options = flexy_path_defaults();
    path->options.tolerance = s->statics.tolerance;
    path->options.iterations = s->statics.iterations;
    s->mode_count = MOST_NAMED_EVENTS;
    return read_number(s, member(block, "steps"), MOST_STEPS, &path->options.steps) &&
           read_number(s, member(block, "branch"), MOST_NAMED_EVENTS, &path->options.branch) &&
           read_until(s, member(block, "until"), path);
}

phrase describe_path(const scene *of) {
    const struct scene_path *path = of->path;
    const bool has_factor = isfinite(path->options.factor);
    return phrase_of(
        "the path to %s%s%s%s",
        path->has_column ? TEXT("%.100s = %g", of->columns[path->column].name, path->value) : "",
        path->has_column && has_factor ? " or " : "",
        has_factor ? TEXT("t = %g", path->options.factor) : "",
        path->options.branch ? TEXT(", by the branch at bifurcation %d", path->options.branch)
                             : "");
}
