/* For any processor: SSE2 on x86-64, Neon on Arm, and plain arithmetic where there is neither. */
#define WIDTH 2
#include "simd/kernels.h"

const fx_backend fx_baseline = BACKEND_NAMED("baseline");
