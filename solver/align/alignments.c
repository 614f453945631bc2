/* The built-in alignments, the default first. */
#include "align/align.h"

const flexy_alignment *const *flexy_alignments(void) {
    static const flexy_alignment *const list[] = {
        &fx_local, &fx_global, &fx_classical, &fx_window, &fx_hybrid, &fx_by_element, NULL};
    return list;
}

const flexy_alignment *flexy_alignment_named(const char *name) {
    const flexy_alignment *const *entry = flexy_alignments();
    while (*entry && strcmp((*entry)->name, name) != 0)
        entry++;
    return *entry;
}
