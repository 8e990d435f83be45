#version 450
// FLAGS: --target-env=vulkan1.3
// SHOW: OpCapability|OpEntryPoint|Decorate|OpVariable|OpKill|OpTerminate|OpCopyLogical|OpTypeSampledImage
#include "buffers.glsl"
