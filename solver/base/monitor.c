#include "base/monitor.h"

static const flexy_plugin_monitor *current;

void flexy_set_plugin_monitor(const flexy_plugin_monitor *monitor) {
    current = monitor;
}

void fx_enter_plugin(const char *name, flexy_callback callback) {
    if (current)
        current->enter(name, callback);
}

void fx_leave_plugin(flexy_answer answer) {
    if (current)
        current->leave(answer);
}
