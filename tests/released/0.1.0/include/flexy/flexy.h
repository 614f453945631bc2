/* libflexy: elasticity by local alignment. This header brings in the whole interface. */
#ifndef FLEXY_FLEXY_H
#define FLEXY_FLEXY_H

#ifdef __cplusplus
extern "C" {
#endif

#include "flexy/method.h"
#include "flexy/model.h"
#include "flexy/plugin.h"
#include "flexy/problem.h"
#include "flexy/solve.h"
#include "flexy/status.h"

#ifdef __cplusplus
}
#endif

#define FLEXY_VERSION "0.1.0"

#endif
