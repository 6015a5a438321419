#version 450
layout(binding = 0) uniform Camera { mat4 view; };
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 unread;
layout(location = 2) in ivec2 id;
layout(location = 0) out float BLEND;
layout(location = 0, component = 2) out vec2 corner;
layout(location = 2) out Block { flat int index; mat2 turn; } block;

void main() {
    gl_Position = view * vec4(position, 1);
    BLEND = id.y;
    corner = position.yx;
    block.index = -gl_VertexIndex;
    block.turn = mat2(view);
    if (gl_VertexIndex == 1) return;
    BLEND += 5;
}
