#include "cases/harness/method_list.h"

static void enlist(method_list *list, variant one) {
    if (list->count < MOST_IN_LIST)
        list->each[list->count++] = one;
}

method_list every_law(const variant *base) {
    method_list list = {0};
    for (const flexy_law *const *law = flexy_laws(); *law; law++)
        enlist(&list, variant_with_law(base, *law));
    return list;
}

/* Each table starts with its default, which the first scheme covers. */
method_list every_method(void) {
    method_list list = {0};
    for (const flexy_scheme *const *scheme = flexy_schemes(); *scheme; scheme++)
        enlist(&list, variant_of_scheme(*scheme));
    for (const flexy_alignment *const *alignment = flexy_alignments(); *++alignment;)
        enlist(&list, variant_of_alignment(*alignment));
    for (const flexy_extractor *const *extractor = flexy_extractors(); *++extractor;)
        enlist(&list, (variant){(*extractor)->name, extractor_pen((*extractor)->name),
                                .options.rotation = *extractor});
    for (const flexy_law *const *law = flexy_laws(); *++law;)
        enlist(&list, variant_with_law(&DEGREE[2], *law));
    enlist(&list, ANISOTROPIC);
    return list;
}
