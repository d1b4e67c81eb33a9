#pragma once

#include "lm/network/kernels.h"
#include "simd/panel-product.h"

namespace longhand::network {

template <typename Simd>
struct FloatKernels {
  using Vec = typename Simd::Vec;
  using Product = simd::PanelProduct<simd::FloatArithmetic<Simd>>;
  static constexpr size_t kLanes = Simd::kLanes;
  static_assert(Product::kColumns <= kWidestPanel);

  static void multiply(Floats a, Floats b, bool transposed, Floats product, float* panel) {
    for (size_t column = 0; column < product.columns; column += Product::kColumns) {
      const size_t width = std::min(Product::kColumns, product.columns - column);
      fillPanel(b, transposed, column, width, panel);
      for (size_t row = 0; row < a.rows; row += Product::kRows) {
        const float* rows[Product::kRows];
        for (size_t i = 0; i < Product::kRows; ++i) rows[i] = a.row(std::min(row + i, a.rows - 1));
        const Product tile(rows, panel, a.columns);
        LONGHAND_UNROLL for (size_t i = 0; i < Product::kVectors; ++i) {
          if (row + Product::rowOf(i) < a.rows && Product::columnOf(i) < width)
            Simd::store(product.row(row + Product::rowOf(i)) + column + Product::columnOf(i), tile.sums[i]);
        }
      }
    }
  }

  static void softmax(float* scores, size_t length) {
    Vec peaks = Simd::load(scores);
    for (size_t i = kLanes; i < length; i += kLanes) peaks = Simd::maximum(peaks, Simd::load(scores + i));
    float lanes[kLanes];
    Simd::store(lanes, peaks);
    const Vec lowering = Simd::broadcast(-*std::max_element(lanes, lanes + kLanes));
    Vec total = Simd::broadcast(0);
    for (size_t i = 0; i < length; i += kLanes) {
      const Vec odds = exponential(Simd::add(Simd::load(scores + i), lowering));
      Simd::store(scores + i, odds);
      total = Simd::add(total, odds);
    }
    const Vec scale = Simd::broadcast(1 / Simd::sum(total));
    for (size_t i = 0; i < length; i += kLanes)
      Simd::store(scores + i, Simd::multiply(Simd::load(scores + i), scale));
  }

  static void addScaled(float* sum, float scale, const float* values, size_t length) {
    for (size_t i = 0; i < length; i += kLanes)
      Simd::store(sum + i,
                  Simd::multiplyAdd(Simd::broadcast(scale), Simd::load(values + i), Simd::load(sum + i)));
  }

  static float sumOfSquares(const float* values, size_t length) {
    Vec total = Simd::broadcast(0);
    for (size_t i = 0; i < length; i += kLanes)
      total = Simd::multiplyAdd(Simd::load(values + i), Simd::load(values + i), total);
    return Simd::sum(total);
  }

  static void updateLayer(float* layer, float* squares, Floats gradient, float rate, float renewal) {
    constexpr float kLeastSquare = 1e-12f;
    for (size_t i = 0; i < gradient.size(); i += kLanes) {
      const Vec slope = Simd::load(gradient.data + i);
      const Vec kept = Simd::multiplyAdd(Simd::broadcast(1 - renewal), Simd::load(squares + i),
                                         Simd::broadcast(kLeastSquare));
      const Vec square = Simd::multiplyAdd(Simd::broadcast(renewal), Simd::multiply(slope, slope), kept);
      Simd::store(squares + i, square);
      Simd::store(layer + i, Simd::multiplyAdd(Simd::broadcast(-rate), Simd::overRoot(slope, square),
                                               Simd::load(layer + i)));
    }
  }

 private:
  static void fillPanel(Floats b, bool transposed, size_t column, size_t width, float* panel) {
    if (transposed) {
      for (size_t i = 0; i < width; i += 4) {
        const float* from = b.row(column + i);
        for (size_t d = 0; d < b.columns; ++d) {
          LONGHAND_UNROLL for (size_t j = 0; j < 4; ++j) panel[Product::indexOf(d, i + j)] =
              from[j * b.columns + d];
        }
      }
      return;
    }
    for (size_t d = 0; d < b.rows; ++d) {
      LONGHAND_UNROLL for (size_t i = 0; i < Product::kColumns; i += kLanes) {
        if (i < width) Simd::store(panel + Product::indexOf(d, i), Simd::load(b.row(d) + column + i));
      }
    }
  }

  // exp(x) = exp(x / 32)^32 for x <= 0, the inner one by Taylor's series. The floor keeps denormals away.
  static Vec exponential(Vec x) {
    const Vec small = Simd::multiply(Simd::maximum(x, Simd::broadcast(-24)), Simd::broadcast(1.0f / 32));
    Vec result = Simd::broadcast(1.0f / 24);
    for (const float term : {1.0f / 6, 0.5f, 1.0f, 1.0f})
      result = Simd::multiplyAdd(result, small, Simd::broadcast(term));
    for (int i = 0; i < 5; ++i) result = Simd::multiply(result, result);
    return result;
  }
};

template <typename Simd, typename Bytes>
constexpr Kernels kKernelsOf{FloatKernels<Simd>::multiply,    FloatKernels<Simd>::softmax,
                             FloatKernels<Simd>::addScaled,   FloatKernels<Simd>::sumOfSquares,
                             FloatKernels<Simd>::updateLayer, Bytes::multiply};

}  // namespace longhand::network
