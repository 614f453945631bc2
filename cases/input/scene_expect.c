/* The block expect, and the names of quantities. */
#include "cases/input/blocks.h"
#include "cases/input/quantity.h"
#include "cases/input/stages.h"
#include "cases/input/suggest.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A statistic keeps its column's whole history. */
enum { MOST_SAMPLES = 1000000 };

static const char *const STATISTIC_NAMES[STATISTICS] = {"",     "max",       "min",
                                                        "mean", "amplitude", "frequency"};

statistic statistic_named(const char *text) {
    const size_t length = strcspn(text, ".");
    for (statistic kind = MAXIMUM; kind < STATISTICS; kind++)
        if (strlen(STATISTIC_NAMES[kind]) == length &&
            strncmp(STATISTIC_NAMES[kind], text, length) == 0)
            return kind;
    return AT_ONE_TIME;
}

/* Why the scene cannot measure something; empty if it can. A study passes over such an
 * expectation, where a setting has caused that, so it is not printed at once. */
typedef phrase obstacle;

static const obstacle NONE = {""};

static bool is_column(const scene *s, const char *name, size_t length, size_t *column) {
    for (*column = 0; *column < s->column_count; ++*column)
        if (strlen(s->columns[*column].name) == length &&
            strncmp(s->columns[*column].name, name, length) == 0)
            return true;
    return false;
}

/* Which of the analysis's numbered results the name is one of; -1 for none. */
static int numbered_kind(const analysis *of, const char *name) {
    for (int kind = 0; kind < MOST_NUMBERED && of->numbered[kind].name; kind++) {
        const size_t length = strlen(of->numbered[kind].name);
        if (strncmp(name, of->numbered[kind].name, length) == 0 && name[length] == '.')
            return kind;
    }
    return -1;
}

static obstacle find_numbered(const scene *s, const analysis *owner, const char *name,
                              expectation *e) {
    const int kind = numbered_kind(owner, name);
    const char *word = owner->numbered[kind].name;
    char *end;
    const long number = strtol(name + strlen(word) + 1, &end, 10);
    if (scene_analysis(s) != owner && s->stage)
        return phrase_of("%.60s needs a stage of type: %s, which '%s' is not; name one by 'stage', "
                         "or in an option as in NAME:%.60s",
                         name, owner->name, s->stage->name, name);
    if (scene_analysis(s) != owner)
        return phrase_of("%.60s needs an analysis of type: %s%s", name, owner->name,
                         statistic_named(word) ? TEXT("; a history's is named as in tip.y.%s", word)
                                               : "");
    if (*end || number < 1 || number > s->mode_count)
        return phrase_of("the %s are %s.1 to %s.%d", owner->modes ? "modes" : "names", word, word,
                         s->mode_count);
    e->column = s->column_count + (size_t)kind * (size_t)s->mode_count + (size_t)number - 1;
    return NONE;
}

static obstacle check_statistic(const scene *s, statistic kind) {
    if (s->type == PATH)
        return kind == MAXIMUM || kind == MINIMUM
                   ? NONE
                   : phrase_of("a path's history has only a max and a min");
    if (scene_has_modes(s) || (kind == FREQUENCY && s->type != DYNAMIC))
        return phrase_of("a history's %s needs an analysis of type: dynamic",
                         STATISTIC_NAMES[kind]);
    return scene_rows(s) - 1 <= MOST_SAMPLES
               ? NONE
               : phrase_of("a history's %s is taken over at most %d frames or steps",
                           STATISTIC_NAMES[kind], MOST_SAMPLES);
}

static obstacle find_column(const scene *s, const char *name, expectation *e) {
    const char *dot = strrchr(name, '.');
    if (is_column(s, name, strlen(name), &e->column))
        return NONE;
    if (dot && is_column(s, name, (size_t)(dot - name), &e->column)) {
        e->statistic = statistic_named(dot + 1);
        return e->statistic ? check_statistic(s, e->statistic)
                            : phrase_of("a history has a max, min, mean, amplitude and frequency, "
                                        "but no '%.60s'",
                                        dot + 1);
    }
    for (const analysis *each = ANALYSES; each < ANALYSES + ANALYSIS_TYPES; each++)
        if (numbered_kind(each, name) >= 0)
            return find_numbered(s, each, name, e);
    suggestion best = {.typed = name};
    for (size_t c = 0; c < s->column_count; c++)
        suggest(&best, s->columns[c].name);
    const char *numbered = scene_analysis(s)->numbered->name;
    const phrase first = phrase_of("%s.1", numbered ? numbered : "");
    if (numbered)
        suggest(&best, first.text);
    return best.nearest
               ? phrase_of("there is no column '%.60s'; the nearest is '%s'", name, best.nearest)
               : phrase_of("there is no column '%.60s': the scene has no probes", name);
}

/* Six digits are enough to name a time such as a third. NaN leaves the row as it is. */
static obstacle find_row(const scene *s, double time, int *row) {
    const int last = scene_rows(s) - 1;
    const double end = scene_time(s, last);
    if (isnan(time))
        return NONE;
    if (s->type == PATH)
        return phrase_of("a path may pass a factor many times, so it is measured only at its end; "
                         "move that by analysis.until");
    *row = last == 0 ? 0 : (int)fmin(fmax(round(time / end * last), 0), last);
    const double reported = scene_time(s, *row);
    return fabs(time - reported) <= 1e-6 * end
               ? NONE
               : phrase_of("time %g is not one that is reported; the nearest is %.15g", time,
                           reported);
}

static obstacle find_last_row(const scene *s, double time, expectation *e) {
    e->row = scene_rows(s) - 1;
    const obstacle found = find_row(s, time, &e->row);
    e->time = scene_time(s, e->row);
    return found;
}

static obstacle find_first_row(const scene *s, double from, expectation *e) {
    if (!e->statistic)
        return isnan(from) ? NONE
                           : phrase_of("a span of time goes only with a history's max, min, mean, "
                                       "amplitude or frequency");
    const obstacle found = find_row(s, from, &e->first_row);
    return *found.text || e->first_row < e->row || s->type == PATH
               ? found
               : phrase_of("the history must begin before it ends, at time %g", e->time);
}

static phrase name_in_stage(const scene *of, const expectation *taken) {
    if (taken->first_row > 0)
        return phrase_of("%s@%.6g..%.6g", taken->name, scene_time(of, taken->first_row),
                         taken->time);
    return taken->row == scene_rows(of) - 1 ? phrase_of("%s", taken->name)
                                            : phrase_of("%s@%.6g", taken->name, taken->time);
}

phrase quantity_name(const scene *of, const expectation *taken) {
    const scene *stage = scene_stage(of, taken->stage);
    return stage_is_last(stage)
               ? name_in_stage(stage, taken)
               : phrase_of("%s:%s", stage->stage->name, name_in_stage(stage, taken).text);
}

/* Takes "NAME:" from the front, if that names a stage. */
static size_t parse_stage(const scene *s, const char **text) {
    for (size_t k = 0; k < s->stage_count; k++) {
        const size_t length = strlen(s->stages[k].stage->name);
        if (strncmp(*text, s->stages[k].stage->name, length) == 0 && (*text)[length] == ':') {
            *text += length + 1;
            return k;
        }
    }
    return scene_stage_count(s) - 1;
}

static bool parse_time(const char *start, size_t length, double *time) {
    const phrase part = phrase_of("%.*s", (int)length, start);
    char *end;
    *time = strtod(part.text, &end);
    return end > part.text && !*end && isfinite(*time);
}

/* Takes "T" or "FROM..T". */
static bool parse_times(const char *text, double *from, double *time) {
    const char *dots = strstr(text, ".."), *last = dots ? dots + 2 : text;
    return (!dots || parse_time(text, (size_t)(dots - text), from)) &&
           parse_time(last, strlen(last), time);
}

bool read_quantity(scene *s, const char *name, position at, expectation *taken) {
    const size_t number = parse_stage(s, &name);
    const scene *stage = scene_stage(s, number);
    const char *sign = strrchr(name, '@');
    double from = NAN, time = NAN;
    if (sign && !parse_times(sign + 1, &from, &time)) {
        sign = NULL;
        from = time = NAN;
    }
    *taken =
        (expectation){document_copy(&s->store, name, sign ? (size_t)(sign - name) : strlen(name)),
                      .value = NAN, .stage = number};
    obstacle found = find_column(stage, taken->name, taken);
    found = *found.text ? found : find_last_row(stage, time, taken);
    found = *found.text ? found : find_first_row(stage, from, taken);
    return !*found.text || fault(at, "%s", found.text);
}

static bool read_value(scene *s, const datum *block, expectation *e) {
    if (!require_keys(block, "an expectation",
                      KEYS("value", "rtol", "atol", "source", "time", "from", "stage")))
        return false;
    const datum *number = required(block, "an expectation", "value"),
                *source = member(block, "source");
    const datum *rtol = member(block, "rtol"), *atol = member(block, "atol");
    double relative = 0, absolute = 0;
    if (!number || !read_constant(s->algebra, number, &e->value) ||
        !read_constant(s->algebra, rtol, &relative) || !read_constant(s->algebra, atol, &absolute))
        return false;
    if (!rtol && !atol)
        return fault(block->at, "an expectation needs 'rtol' or 'atol'");
    if (relative < 0 || absolute < 0)
        return fault(block->at, "a tolerance cannot be negative");
    if (source && source->kind != SCALAR)
        return fault(source->at, "the source must be text: put it in quotes");
    e->margin = fmax(relative * fabs(e->value), absolute);
    e->source = is_blank(source) ? "no source is given" : source->text;
    return true;
}

static const char *probe_name_of(const scene *s, size_t column) {
    const probe *p = probe_of_column(s, column);
    return p ? p->name : NULL;
}

/* Adds it to the scene's, unless `is_lenient` and a setting has put it out of reach. */
static bool read_expectation(scene *s, const datum *entry, const datum *block, bool is_lenient) {
    expectation e = {entry->key, .stage = scene_stage_count(s) - 1};
    const bool must_fit = !is_lenient || entry->key_at.line == 0; /* an option gave it */
    const datum *named = member(block, "stage"), *list = member(s->root, "analysis");
    if (named && !must_fit && list && list->from > named->from)
        return true; /* the stages are not those that it was written for */
    if (named && !read_stage_name(s, named, &e.stage))
        return false;
    const scene *stage = scene_stage(s, e.stage);
    obstacle found = find_column(stage, e.name, &e);
    if (*found.text)
        return !must_fit || fault(entry->key_at, "%s", found.text);
    const datum *time = member(block, "time"), *from = member(block, "from");
    double last = NAN, first = NAN;
    if (!read_value(s, block, &e) || !read_constant(s->algebra, time, &last) ||
        !read_constant(s->algebra, from, &first))
        return false;
    found = find_last_row(stage, last, &e);
    if (*found.text)
        return !must_fit || fault(time->at, "%s", found.text);
    found = find_first_row(stage, first, &e);
    if (*found.text)
        return !must_fit || fault(from ? from->at : block->at, "%s", found.text);
    if (is_lenient && is_outdated(s, member(block, "value"), probe_name_of(s, e.column)))
        e.value = NAN;
    if (s->expectation_count == MOST_ITEMS)
        return fault(block->at, "there are more than the limit of %d", MOST_ITEMS);
    s->expectations[s->expectation_count++] = e;
    return true;
}

static bool read_all(scene *s, bool is_lenient) {
    const datum *block = member(s->root, "expect");
    if (!require_named(block, "tip.y: {value: 1, rtol: 1e-3}"))
        return false;
    s->expectations = document_take(&s->store, MOST_ITEMS, sizeof *s->expectations);
    EACH_MEMBER(entry, block) {
        /* A list holds a column's values at several times. */
        for (const datum *item = entry->kind == LIST ? entry->first : entry; item;
             item = entry->kind == LIST ? item->next : NULL)
            if (!read_expectation(s, entry, item, is_lenient))
                return false;
    }
    return true;
}

bool read_expectations(scene *s) {
    return read_all(s, false);
}

bool read_lasting_expectations(scene *s) {
    return s->expectations || read_all(s, true);
}
