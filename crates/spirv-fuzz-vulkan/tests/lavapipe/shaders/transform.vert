#version 450
layout(binding = 0) uniform Camera { mat4 view; };
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 unread;
layout(location = 2) in ivec2 id;
layout(location = 0) out float BLEND;

void main() {
    gl_Position = view * vec4(position, 1);
    BLEND = id.y;
}
