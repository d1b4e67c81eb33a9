#include "embeddings/kernels.h"

#ifdef LONGHAND_X86
#include "simd/byte-pairs.h"
#include "simd/x86.h"

LONGHAND_TARGET_BEGIN("avx512f,avx512bw,avx2,fma")
#include "embeddings/kernel-bodies.h"
LONGHAND_TARGET_END

namespace longhand::embeddings {

const Kernels kAvx512Kernels = kKernelsOf<simd::Avx512, simd::Avx512Int16, simd::Avx512BytePairs>;

}  // namespace longhand::embeddings
#endif
