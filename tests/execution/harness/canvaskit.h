#pragma once

#include <string>
#include <vector>

#include "harness/pictures.h"

// Draws SkSL runtime effects with CanvasKit, which is Skia under Node. Whatever goes wrong on the way is thrown as a
// std::runtime_error.

namespace sheen::execution {

/// Premultiplied sRGB bytes, as RGBA, row by row from the top. It is clamped to its edges.
struct SkiaImage {
    unsigned width = 0;
    unsigned height = 0;
    Picture pixels;
    bool is_filtered = false;
};

/// One of the three is set.
struct SkiaChild {
    SkiaImage image;
    std::vector<float> color_matrix;
    std::string blend_mode;  ///< Skia's name: "SrcOver".
};

struct SkiaDraw {
    std::string source;           ///< A shader, or a blender if there is a `destination`.
    std::vector<float> uniforms;  ///< In Skia's order, with integers as floats.
    std::vector<SkiaChild> children;
    SkiaImage blended;  ///< What a blender draws.
    SkiaImage destination;
    unsigned size = 16;  ///< Of the square target.
};

/// As `RuntimeEffect.getUniform` gives it: a vector has one row, and an array has the rows of all its elements.
struct SkiaUniform {
    std::string name;
    unsigned columns = 0;
    unsigned rows = 0;
    unsigned slot = 0;
    bool is_integer = false;
};

struct SkiaResult {
    std::vector<SkiaUniform> uniforms;
    unsigned slot_count = 0;
    Picture picture;
};

bool has_canvaskit();

#define SHEEN_SKIP_WITHOUT_CANVASKIT()                                                                 \
    if (!::sheen::execution::has_canvaskit()) {                                                        \
        GTEST_SKIP() << "CanvasKit or Node is missing: run 'tools/install_dependencies.sh canvaskit'"; \
    }

/// Starts Node once for all of them.
std::vector<SkiaResult> draw_in_canvaskit(const std::vector<SkiaDraw>& jobs);

}  // namespace sheen::execution
