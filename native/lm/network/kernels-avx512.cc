#include "lm/network/kernels.h"

#ifdef LONGHAND_X86
#include "simd/x86.h"

LONGHAND_TARGET_BEGIN("avx512f,avx512bw,avx2,fma")
#include "lm/network/kernel-bodies.h"
LONGHAND_TARGET_END

namespace longhand::network {

const Kernels kAvx512Kernels = kKernelsOf<simd::Avx512, simd::Avx2Bytes>;

}  // namespace longhand::network
#endif
