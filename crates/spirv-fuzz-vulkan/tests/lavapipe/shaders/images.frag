#version 450
layout(binding = 0) uniform sampler2D mipped;
layout(binding = 1) uniform samplerCube cube;
layout(binding = 2) uniform sampler2DArrayShadow shadow;
layout(binding = 3, input_attachment_index = 1) uniform subpassInput previous;
layout(location = 1) out vec4 colour;

void main() {
    colour = vec4(
        textureLod(mipped, vec2(0.5), 0.5).x,
        texture(cube, vec3(0, -1, 0)).x,
        texture(shadow, vec4(0.5, 0.5, 1, 0.5)),
        subpassLoad(previous).x);
}
