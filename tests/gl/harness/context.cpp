#include "harness/context.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <cstdlib>

namespace gl {
namespace {

EGLDisplay open_display() {
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 0);
    setenv("MESA_SHADER_CACHE_DISABLE", "true", 0);
    // llvmpipe has all of GLSL 4.60, but older releases announce only 4.50.
    setenv("MESA_GL_VERSION_OVERRIDE", "4.6", 0);
    setenv("MESA_GLSL_VERSION_OVERRIDE", "460", 0);
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    return display != EGL_NO_DISPLAY && eglInitialize(display, nullptr, nullptr) == EGL_TRUE ? display : EGL_NO_DISPLAY;
}

EGLContext create_context(EGLDisplay display, Context context) {
    if (context == Context::Es) {
        const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 2, EGL_NONE};
        return eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    }
    const EGLint profile =
        context == Context::Core ? EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT : EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT;
    const EGLint attributes[] = {
        EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5, EGL_CONTEXT_OPENGL_PROFILE_MASK, profile, EGL_NONE};
    return eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
}

}  // namespace

bool make_current(Context context) {
    static EGLDisplay display = open_display();
    static EGLContext contexts[3] = {};
    if (display == EGL_NO_DISPLAY) {
        return false;
    }
    EGLContext& handle = contexts[static_cast<size_t>(context)];
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglBindAPI(context == Context::Es ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
    if (handle == EGL_NO_CONTEXT) {
        handle = create_context(display, context);
    }
    return handle != EGL_NO_CONTEXT && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, handle) == EGL_TRUE;
}

void Test::SetUp() {
    if (!make_current(Context::Core)) {
        GTEST_SKIP() << "EGL offers no OpenGL 4.5: install Mesa (libegl-mesa0, libgl1-mesa-dri)";
    }
}

}  // namespace gl
