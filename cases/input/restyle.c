/* Reads styles, and finds what they name. */
#include "cases/input/restyle_parts.h"
#include "reports/file.h"
#include "reports/result.h"
#include "reports/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Without a unit it is in `usual`, as are the limits and the result. */
static bool read_length(const datum *v, const char *usual, double least, double most,
                        double *length) {
    static const struct {
        const char *name;
        double per_inch;
    } units[] = {{"in", 1}, {"cm", 2.54}, {"mm", 25.4}, {"pt", 72}};
    if (!v)
        return true;
    char *end;
    const double number = strtod(v->text, &end);
    const char *unit =
        end + strspn(end, " \u00A0\u202F\u2009"); /* a journal's page has such spaces */
    unit = *unit ? unit : usual;
    double given = NAN, wanted = NAN;
    for (size_t u = 0; u < sizeof units / sizeof *units; u++) {
        given = strcmp(units[u].name, unit) == 0 ? units[u].per_inch : given;
        wanted = strcmp(units[u].name, usual) == 0 ? units[u].per_inch : wanted;
    }
    *length = number / given * wanted;
    return (*length >= least && *length <= most) ||
           fault(v->at, "'%s' must be a number from %g to %g %s, or carry a unit: in, cm, mm or pt",
                 v->key, least, most, usual);
}

bool style_size(const datum *block, double *width, double *height) {
    return read_length(member(block, "width"), "in", 1, 30, width) &&
           read_length(member(block, "height"), "in", 1, 30, height);
}

bool style_block(const datum *v, const char *example) {
    return is_blank(v) || v->kind == BLOCK ||
           fault(v->at, "%s are given by name, as in '%s'", v->key, example);
}

bool style_flag(const datum *v, bool *flag) {
    const int place = v ? read_word(v, KEYS("false", "true", "no", "yes")) : 0;
    *flag = v ? place % 2 == 1 : *flag;
    return place >= 0;
}

bool style_whole(const datum *v, int least, int most, int *number) {
    if (!v)
        return true;
    char *end;
    const long read = strtol(v->text, &end, 10);
    if (end == v->text || *end || read < least || read > most)
        return fault(v->at, "'%s' must be a whole number from %d to %d", v->key, least, most);
    *number = (int)read;
    return true;
}

bool style_text(const datum *v, json_t *object, const char *key) {
    enum { LONGEST = 200 };
    if (v && v->kind != SCALAR)
        return fault(v->at, "'%s' must be text: put it in quotes", v->key);
    if (v && strlen(v->text) > LONGEST)
        return fault(v->at, "'%s' has more than %d bytes", v->key, LONGEST);
    if (v)
        json_object_set_new(object, key, text_new(v->text));
    return true;
}

bool style_lacks(style_sheet sheet, position at, const char *what, const suggestion *best) {
    const phrase nearest =
        best->nearest ? phrase_of("; the nearest is '%.200s'", best->nearest) : (phrase){""};
    if (sheet.is_optional)
        fault(at, "passing over the %s '%.100s', which is not in these results", what, best->typed);
    else
        fault(at, "there is no %s '%.100s'%s. A style for several folders can say 'optional: true'",
              what, best->typed, nearest.text);
    return sheet.is_optional;
}

static bool read_page(const datum *root, figure_style *style) {
    if (is_blank(root))
        return fault(root->at,
                     "the style is empty: give font, size, width, height, series, figures "
                     "or tables");
    if (!require_keys(root, "a style",
                      KEYS("font", "size", "width", "height", "grey", "series", "figures", "tables",
                           "optional")))
        return false;
    const datum *font = member(root, "font");
    /* The name goes into SVG as it stands. */
    if (font && (!*font->text || strlen(font->text) >= sizeof style->font ||
                 strpbrk(font->text, ",\"'<>&\\`\n")))
        return fault(font->at, "a font is one family's name, such as Times or DejaVu Serif");
    if (font)
        snprintf(style->font, sizeof style->font, "%s", font->text);
    return read_length(member(root, "size"), "pt", 4, 72, &style->font_points) &&
           style_size(root, &style->width, &style->height) &&
           style_flag(member(root, "grey"), &style->grey);
}

/* Greys and a size go together. */
static void take_named(figure_style *page, const figure_style *named) {
    page->grey |= named->grey;
    if (named->width > 0) {
        page->font_points = named->font_points;
        page->width = named->width;
        page->height = named->height;
    }
}

bool styles_add(style_list *styles, const char *given) {
    suggestion best = {.typed = given};
    for (const figure_style *each = NAMED_STYLES; each->name; each++) {
        if (strcmp(each->name, given) == 0) {
            take_named(&styles->page, each);
            return true;
        }
        suggest(&best, each->name);
    }
    const bool is_inline = (*given == '{' || strstr(given, ": ")) && access(given, F_OK) != 0;
    if (!is_inline && !strpbrk(given, "/.") && access(given, F_OK) != 0)
        return complain("there is no style or file '%s'; the nearest style is '%s'", given,
                        best.nearest);
    if (styles->count == MOST_STYLES)
        return complain("there are more styles than the limit of %d", MOST_STYLES);
    const datum *root = styles->sheets[styles->count++] =
        is_inline ? document_parse(&styles->store, "--style", given, strlen(given), FROM_SET)
                  : document_read(&styles->store, given);
    return root && read_page(root, &styles->page);
}

typedef struct {
    const char *key, *what, *example;
    bool (*restyle)(style_sheet sheet, const datum *block, json_t *item);
} item_kind;

static const item_kind FIGURES = {"figures", "figure", "error-h: {y: {label: Error}}",
                                  restyle_figure};
static const item_kind TABLES = {"tables", "table", "errors: {digits: 3}", restyle_table};

/* The key is NAME, in whichever results have it, or CASE/NAME. "-plot" may be left off. */
static bool restyle_named(style_sheet sheet, const item_kind *kind, const datum *block,
                          const json_t *results) {
    const char *slash = strchr(block->key, '/'), *name = slash ? slash + 1 : block->key;
    const phrase within = phrase_of("%.*s", slash ? (int)(slash - block->key) : 0, block->key);
    suggestion best = {.typed = name}, best_case = {.typed = within.text};
    bool is_found = false, has_case = false;
    size_t r, i;
    json_t *result, *item;
    json_array_foreach(results, r, result) {
        suggest(&best_case, text_at(result, "name"));
        if (slash && strcmp(text_at(result, "name"), within.text) != 0)
            continue;
        has_case = true;
        json_array_foreach(json_object_get(result, kind->key), i, item) {
            suggest(&best, text_at(item, "name"));
        }
        item = result_item(result, kind->key, name);
        item = item ? item : result_item(result, kind->key, TEXT("%s-plot", name));
        is_found |= item != NULL;
        if (item && !kind->restyle(sheet, block, item))
            return false;
    }
    return is_found || style_lacks(sheet, block->key_at, has_case ? kind->what : "case",
                                   has_case ? &best : &best_case);
}

static bool restyle_all(style_sheet sheet, const item_kind *kind, const datum *root,
                        const json_t *results) {
    if (!style_block(member(root, kind->key), kind->example))
        return false;
    EACH_MEMBER(block, member(root, kind->key)) {
        if (!restyle_named(sheet, kind, block, results))
            return false;
    }
    return true;
}

static bool restyle_every_series(style_sheet sheet, const datum *root, const json_t *results) {
    json_t *panels = json_array(), *tables = json_array();
    size_t r, f;
    const json_t *result, *figure;
    json_array_foreach(results, r, result) {
        json_array_extend(tables, json_object_get(result, "tables"));
        json_array_foreach(json_object_get(result, "figures"), f, figure) {
            json_array_extend(panels, json_object_get(figure, "panels"));
        }
    }
    const bool good = restyle_series(sheet, member(root, "series"), panels, tables);
    json_decref(panels);
    json_decref(tables);
    return good;
}

bool styles_apply(const style_list *styles, const json_t *results) {
    for (size_t s = 0; s < styles->count; s++) {
        const datum *root = styles->sheets[s];
        style_sheet sheet = {0};
        if (!style_flag(member(root, "optional"), &sheet.is_optional) ||
            !restyle_every_series(sheet, root, results) ||
            !restyle_all(sheet, &FIGURES, root, results) ||
            !restyle_all(sheet, &TABLES, root, results))
            return false;
    }
    return true;
}
