#version 450
layout(location = 0, component = 2) in vec2 uv;
layout(location = 1) in Block { flat ivec2 id; mat2 basis; } block;
layout(location = 4) flat in double wide[2];
layout(location = 7) in float unread;
layout(location = 0) out vec3 colour;
layout(location = 1) out ivec2 ids;

void main() {
    colour = vec3(uv, block.basis[1].x + float(wide[1]));
    ids = block.id * (gl_FrontFacing ? 1 : -1);
}
