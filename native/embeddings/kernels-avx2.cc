#include "embeddings/kernels.h"

#ifdef LONGHAND_X86
#include "simd/byte-pairs.h"
#include "simd/x86.h"

LONGHAND_TARGET_BEGIN("avx2,fma")
#include "embeddings/kernel-bodies.h"
LONGHAND_TARGET_END

namespace longhand::embeddings {

const Kernels kAvx2Kernels = kKernelsOf<simd::Avx2, simd::Avx2Int16, simd::Avx2BytePairs>;

}  // namespace longhand::embeddings
#endif
