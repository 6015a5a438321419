#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x_id = 1) in;
layout(constant_id = 0) const int OFFSET = 1;
layout(push_constant) uniform Push { float scale; };
layout(set = 0, binding = 0) uniform Params { int value; } params[2];
layout(set = 0, binding = 1) uniform texture3D volume;
layout(set = 0, binding = 2) uniform sampler nearest;
layout(set = 0, binding = 3) uniform samplerBuffer texels;
layout(set = 0, binding = 4, rgba8) uniform writeonly image2D picture;
layout(set = 2, binding = 0) buffer Out { int sum; float sampled; int64_t wide; uint16_t narrow[2]; };

void main() {
    uint index = gl_LocalInvocationIndex;
    narrow[index] = uint16_t(index + 40);
    imageStore(picture, ivec2(index, 0), vec4(1, 0, index, 1));
    if (index == 0) {
        sum = OFFSET + params[0].value + params[1].value;
        sampled = scale * textureLod(sampler3D(volume, nearest), vec3(0.5, 0.5, 0.75), 0).x + texelFetch(texels, 1).x;
        wide = int64_t(sum) << 32;
    }
}
