#version 450
layout(binding = 0, rgba8_snorm) uniform image1D fractions;
layout(binding = 1, rg16i) uniform iimage1D integers;
layout(binding = 2, rgb10_a2) uniform image1D colours;
layout(binding = 3, r11f_g11f_b10f) uniform image1D light;

void main() {
    imageStore(fractions, 0, -imageLoad(fractions, 1));
    imageStore(integers, 0, -300 * imageLoad(integers, 1));
    imageStore(colours, 0, imageLoad(colours, 1).yzxw);
    imageStore(light, 0, 8 * imageLoad(light, 1).yxzw);
}
