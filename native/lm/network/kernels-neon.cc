#include "lm/network/kernels.h"

#ifdef LONGHAND_NEON
#include "lm/network/kernel-bodies.h"
#include "simd/neon.h"

namespace longhand::network {

const Kernels kNeonKernels = kKernelsOf<simd::Neon, simd::PortableBytes>;

}  // namespace longhand::network
#endif
