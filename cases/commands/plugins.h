/* The options that bring plug-ins in, which several commands share. */
#ifndef CASES_PLUGINS_H
#define CASES_PLUGINS_H

#include "cases/input/options.h"
#include "cases/input/scene.h"
#include "cases/plugin/plugin.h"

enum { PLUGIN_OPTION = 256, PARAMETER_OPTION, TIME_LIMIT_OPTION };

#define PLUGIN_OPTIONS                                                                             \
    {"plugin", required_argument, NULL, PLUGIN_OPTION},                                            \
        {"parameter", required_argument, NULL, PARAMETER_OPTION}, {                                \
        "time-limit", required_argument, NULL, TIME_LIMIT_OPTION                                   \
    }

#define PLUGIN_HELP                                                                                \
    "  --plugin FILE     load a method of your own: FILE.so or FILE.py; may be repeated\n"         \
    "  --parameter N=V   set a plug-in's parameter: NAME=VALUE, or METHOD.NAME=VALUE\n"            \
    "  --time-limit S    the seconds that one call to a plug-in may take (default: 10)\n"

typedef struct {
    const char *files[MOST_PLUGINS], *settings[MOST_PLUGINS * PLUGIN_PARAMETERS];
    int file_count, setting_count;
    double time_limit; /* 0 for the default */
    bool is_verifying; /* then all of a job's calls are limited too, and no tangent is trusted */
    json_t *crashes;   /* unless NULL, receives why each file crashed or hung as it was loaded */
} plugin_request;

/* For the three options above. */
bool read_plugin_option(int option, plugin_request *asked);

/* Tries each file in a job first, then loads it, guards its methods, and notes it in run.json.
 * A crash is UNFINISHED, unless it is collected. */
exit_status plugins_open(const invocation *call, const plugin_request *asked);

/* Whether the scene has any plug-in among its methods, or that one. */
bool scene_has_plugin(const scene *of, const plugin_method *one);

/* scene_check(), in a job if the scene has a plug-in. A crash is left for the run itself to find.
 */
flexy_status scene_check_apart(const scene *of);

#endif
