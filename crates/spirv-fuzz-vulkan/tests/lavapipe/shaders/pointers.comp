#version 450
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Numbers { uint values[4]; };
layout(push_constant) uniform Arguments { Numbers source; };
layout(binding = 0) buffer Data { Numbers target; Numbers copy; };

void main() {
    target.values[1] = source.values[2] + 7;
    copy = source;
}
