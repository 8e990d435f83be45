#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "harness/pictures.h"

// Draws with WebGL in headless Chromium. Whatever goes wrong on the way is thrown as a std::runtime_error.

namespace sheen::execution {

struct NamedValues {
    std::string name;
    std::vector<float> values;
};

/// One triangle.
struct BrowserDraw {
    unsigned version = 1;  ///< Of WebGL.
    std::string vertex;
    std::string fragment;
    std::vector<NamedValues> attributes;  ///< A vec4 for each of the three vertices.
    std::vector<NamedValues> uniforms;    ///< Converted to the uniform's type. Each must be active.
    std::vector<NamedValues> blocks;      ///< As they lie in memory.
    std::vector<float> texture;  ///< The bytes of 2 by 2 RGBA texels, for every sampler. They are not filtered.
    unsigned size = 4;           ///< Of the square target.
};

/// Whether `SHEEN_CHROMIUM` or the path has the browser.
bool has_browser();

#define SHEEN_SKIP_WITHOUT_BROWSER()                                        \
    if (!::sheen::execution::has_browser()) {                               \
        GTEST_SKIP() << "install chromium, or name it with SHEEN_CHROMIUM"; \
    }

/// Starts the browser once for all of them. A picture starts at the row where clip space has its lowest y.
std::vector<Picture> draw_in_browser(const std::vector<BrowserDraw>& jobs);

}  // namespace sheen::execution
