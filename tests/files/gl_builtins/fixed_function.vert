#version 130
// FLAGS: --api gl
flat out vec4 gl_FrontColor;
out vec4 gl_TexCoord[2];

vec4 shine(gl_LightSourceParameters light, gl_MaterialParameters material) {
    return light.diffuse * material.diffuse * dot(gl_NormalMatrix * gl_Normal, light.position.xyz);
}

void main() {
    gl_Position = ftransform();
    gl_ClipVertex = gl_ModelViewMatrix * gl_Vertex;
    gl_FrontColor = gl_Color * shine(gl_LightSource[gl_MaxLights - 1], gl_FrontMaterial);
    gl_BackSecondaryColor = gl_SecondaryColor + gl_BackLightProduct[1].specular;
    gl_TexCoord[gl_VertexID & 1] = gl_TextureMatrixInverseTranspose[7] * gl_MultiTexCoord7;
    gl_FogFragCoord = gl_FogCoord * gl_Fog.scale;
}
