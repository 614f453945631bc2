/* libflexy: elasticity by local alignment. This header brings in the whole interface. */
#ifndef FLEXY_FLEXY_H
#define FLEXY_FLEXY_H

#ifdef __cplusplus
extern "C" {
#endif

#include "flexy/audit.h"
#include "flexy/mesh.h"
#include "flexy/method.h"
#include "flexy/model.h"
#include "flexy/path.h"
#include "flexy/plugin.h"
#include "flexy/problem.h"
#include "flexy/solve.h"
#include "flexy/stage.h"
#include "flexy/status.h"

/* How many threads the calling thread's large grids use from now on; results do not depend on it.
 * It also holds OpenBLAS to one, for the whole process. A process that has used more than one must
 * not fork. */
void flexy_set_threads(int count);

#ifdef __cplusplus
}
#endif

#define FLEXY_VERSION "0.2.0"

#endif
