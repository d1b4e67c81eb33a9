#include "embeddings/kernels.h"

#ifdef LONGHAND_NEON
#include "embeddings/kernel-bodies.h"
#include "simd/neon.h"

namespace longhand::embeddings {

const Kernels kNeonKernels = kKernelsOf<simd::Neon>;

}  // namespace longhand::embeddings
#endif
