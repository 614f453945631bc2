/* The wrapper through which a discretisation calls a law of the user's own. One of our laws goes
 * through it too, where the change of R must be differenced. */
#ifndef FX_PLUGIN_LAW_H
#define FX_PLUGIN_LAW_H

#include "base/monitor.h"
#include "model/plugin_batch.h"

/* The moduli that are handed to `law` must have the wrapper for their state. */
typedef struct {
    flexy_law law;
    const flexy_law *own;
    fx_started started;
    /* Unless NULL, its extractor's R does not change as the polar rotation does. */
    const flexy_method *turning;
    fx_batch batch;
} fx_law_wrapper;

/* Fills in `law`, once `own` has started. */
void fx_wrap_law(fx_law_wrapper *wrapper);

/* Whether it does best to be told its points beforehand. */
bool fx_wrapper_takes_arrays(const fx_law_wrapper *wrapper);

/* For an answer that is not finite. Any method should take a deformation gradient of modest size.
 */
static inline flexy_answer fx_nan_at(tensor F) {
    return tensor_dot(F, F) < 9 && tensor_det(F) > 0.25 ? FLEXY_NAN_WHEN_ORDINARY
                                                        : FLEXY_NAN_WHEN_EXTREME;
}

#endif
