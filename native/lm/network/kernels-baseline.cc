#include "lm/network/kernel-bodies.h"

#ifdef LONGHAND_X86
#include "simd/x86.h"
using Baseline = longhand::simd::Sse2;
#else
#include "simd/portable.h"
using Baseline = longhand::simd::Portable<4, 16>;
#endif

namespace longhand::network {

const Kernels kBaselineKernels = kKernelsOf<Baseline, simd::BaselineBytes>;

}  // namespace longhand::network
