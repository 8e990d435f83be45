#pragma once

#include <gtest/gtest.h>

#include <cstdint>

// OpenGL and OpenGL ES on Mesa's llvmpipe, through EGL and with no display.

namespace gl {

enum class Context : uint8_t { Core, Compatibility, Es };

/// Makes the process's one context of that kind current. False where there is none.
bool make_current(Context context);

/// The fixture of every test here. It skips the test where the driver is missing.
class Test : public testing::Test {
protected:
    void SetUp() override;
};

}  // namespace gl
