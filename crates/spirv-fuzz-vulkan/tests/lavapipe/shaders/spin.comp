#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint state; };

// Lavapipe bounds each loop, so a long run takes many workgroups.
void main() {
    for (int i = 0; i < 50000; i++) {
        atomicAdd(state, 1);
    }
}
