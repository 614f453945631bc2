#include "cases/commands/case_list.h"
#include "cases/commands/command.h"
#include "cases/commands/plugins.h"
#include "flexy/flexy.h"
#include "reports/text.h"

#define PRINT_TABLE(title, kind)                                                                   \
    puts("\n" title);                                                                              \
    for (const flexy_##kind *const *each = flexy_##kind##s(); *each; each++)                       \
    print_item((*each)->name, (*each)->summary)

static void print_item(const char *name, const char *summary) {
    printf("  %-17s ", name);
    put_plain(stdout, summary);
    putchar('\n');
}

static bool print_cases(void) {
    case_list all = {0};
    const bool good = case_list_add_catalogue(&all);
    puts("Cases");
    for (size_t i = 0; i < all.count; i++) {
        const case_list_entry *entry = &all.entries[i];
        print_item(entry->name,
                   entry->written ? entry->written->question : entry->case_scene->title);
    }
    case_list_free(&all);
    return good;
}

static bool print_scenes(void) {
    puts("\nBuilt-in scenes, besides the cases that are scenes");
    for (const built_in_scene *each = BUILT_IN_SCENES; each->name; each++) {
        scene *opened = scene_built_in(each->name, NULL);
        if (!opened)
            return false;
        if (!each->is_case)
            print_item(each->name, opened->title);
        scene_free(opened);
    }
    return true;
}

static void print_plugin(const plugin_method *one) {
    printf("\nThe %s of ", plugin_kind_name(one->kind));
    put_plain(stdout, one->file);
    putchar('\n');
    print_item(one->name, one->summary);
    if (one->order > 0)
        print_item("",
                   TEXT("promises order %s%d",
                        one->kind == PLUGIN_SCHEME && one->as.scheme.has_degree ? "degree + " : "",
                        one->order));
    for (unsigned bit = 1; promise_name(bit); bit *= 2)
        if (one->traits.promises & bit)
            print_item("", TEXT("promises %s", promise_name(bit)));
    if (one->traits.accuracy > 0)
        print_item("", TEXT("to an accuracy of %g", one->traits.accuracy));
    for (const flexy_parameter *each = one->parameters; each->name; each++)
        print_item(
            "", TEXT("parameter %s = %g, %s", each->name, each->value, parameter_range(each).text));
}

static exit_status list(const invocation *call) {
    static const struct option options[] = {PLUGIN_OPTIONS, {0}};
    plugin_request plugins = {0};
    for (int option; (option = next_option(call, "", options)) != NO_MORE_OPTIONS;)
        if (option < PLUGIN_OPTION || !read_plugin_option(option, &plugins))
            return BAD_INPUT;
    if (optind < call->argc) {
        complain("list takes no arguments");
        return BAD_INPUT;
    }
    const exit_status status = plugins_open(call, &plugins);
    if (status != ALL_WELL)
        return status;
    if (!print_cases() || !print_scenes())
        return BAD_INPUT;
    PRINT_TABLE("Schemes", scheme);
    PRINT_TABLE("Alignments", alignment);
    PRINT_TABLE("Rotation extractors", extractor);
    PRINT_TABLE("Laws", law);
    PRINT_TABLE("Integrators", integrator);
    for (int g = 0; g < plugin_count(); g++)
        print_plugin(plugin_at(g));
    return ALL_WELL;
}

const command list_command = {
    .name = "list",
    .synopsis = "[--plugin FILE]",
    .summary = "List the cases, scenes and methods; the first method of each kind is the default",
    .options = PLUGIN_HELP,
    .run = list,
};
