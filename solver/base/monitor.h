/* Tells the program's monitor, if it has one, of each call to a method of the user's own. */
#ifndef FX_MONITOR_H
#define FX_MONITOR_H

#include "flexy/internal.h"

void fx_enter_plugin(const char *name, flexy_callback callback);
void fx_leave_plugin(flexy_answer answer);

#endif
