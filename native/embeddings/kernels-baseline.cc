#include "embeddings/kernel-bodies.h"

#ifdef LONGHAND_X86
#include "simd/x86.h"
using Baseline = longhand::simd::Sse2;
#else
#include "simd/portable.h"
using Baseline = longhand::simd::Portable<4, 16>;
#endif

namespace longhand::embeddings {

const Kernels kBaselineKernels = kKernelsOf<Baseline>;

}  // namespace longhand::embeddings
