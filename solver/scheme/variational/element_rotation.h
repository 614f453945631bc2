#ifndef FX_ELEMENT_ROTATION_H
#define FX_ELEMENT_ROTATION_H

#include "scheme/scheme.h"

/* Under the alignment `element`, adds what the scheme's tangent leaves out: the change of force as
 * each element's polar rotation follows its mean F, times `by`. It is not symmetric. */
void fx_add_element_rotations(const fx_discretisation *discrete, const fx_kinematics *now,
                              double by, const fx_matrix *K);

#endif
