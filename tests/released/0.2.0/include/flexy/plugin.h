/* A plug-in is a shared object that exports methods to Flexy's programs. It links against nothing:
 *
 *     static const flexy_extractor mine = {.name = "mine", .extract = extract};
 *     FLEXY_PLUGIN(.extractor = &mine);
 */
#ifndef FLEXY_PLUGIN_H
#define FLEXY_PLUGIN_H

#include "flexy/method.h"

/* It changes only if plug-ins must be compiled again. */
#define FLEXY_INTERFACE 1

/* Any of the five, each of which is tried on its own. */
typedef struct {
    int interface_version;
    const flexy_extractor *extractor;
    const flexy_alignment *alignment;
    const flexy_law *law;
    const flexy_scheme *scheme;
    const flexy_integrator *integrator;
    void *reserved[7];
} flexy_plugin;

#ifdef __cplusplus
extern "C" {
#endif
__attribute__((visibility("default"))) extern const flexy_plugin flexy_plugin_exports;
#ifdef __cplusplus
}
#endif

#define FLEXY_PLUGIN(...)                                                                          \
    const flexy_plugin flexy_plugin_exports = {.interface_version = FLEXY_INTERFACE, __VA_ARGS__}

#endif
