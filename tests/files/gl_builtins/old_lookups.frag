#version 120
#extension GL_ARB_shader_texture_lod : require
#extension GL_EXT_texture_array : require
// FLAGS: --api gl
uniform sampler1D line;
uniform sampler2D plane;
uniform sampler3D volume;
uniform samplerCube cube;
uniform sampler2DRect rectangle;
uniform sampler2DArray layers;
uniform sampler1DShadow line_depth;
uniform sampler2DShadow plane_depth;
uniform sampler2DArrayShadow layer_depths;
varying vec4 p;

void main() {
    vec4 sum = texture1D(line, p.x, 1.0) + texture1DProj(line, p) + texture1DProjLod(line, p.xy, 2.0);
    sum += texture2D(plane, p.xy) + texture2DProj(plane, p.xyz) + texture2DLod(plane, p.xy, 0.0);
    sum += texture2DProjGradARB(plane, p, p.xy, p.zw) + texture3DProj(volume, p) + textureCubeLod(cube, p.xyz, 1.0);
    sum += texture2DRect(rectangle, p.xy) + texture2DRectProj(rectangle, p) + texture2DArray(layers, p.xyz);
    sum += shadow1D(line_depth, p.xyz) + shadow2DProj(plane_depth, p) + shadow2DArray(layer_depths, p);
    sum += shadow2DGradARB(plane_depth, p.xyz, p.xy, p.zw);
    gl_FragColor = sum + noise4(sum.x++);
}
