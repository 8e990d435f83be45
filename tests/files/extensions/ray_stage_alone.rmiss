// FLAGS: --target-env=vulkan1.2
// SHOW: OpCapability|OpExtension|OpEntryPoint
#version 460
void main() {}
