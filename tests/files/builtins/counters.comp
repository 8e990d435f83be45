#version 460
// SHOW: OpCapability|OpExtension|Barrier
// FLAGS: --target-env=opengl
layout(local_size_x = 1) in;
layout(binding = 0) uniform atomic_uint counter;
layout(binding = 0) uniform atomic_uint several[2];

uint next(atomic_uint source) {
    return atomicCounterIncrement(source);
}

void main() {
    uint value = next(counter) + atomicCounterDecrement(several[1]) + atomicCounter(counter);
    memoryBarrierAtomicCounter();
    value = atomicCounterAdd(counter, value) + atomicCounterSubtract(counter, value);
    value = atomicCounterMin(counter, value) + atomicCounterMax(counter, value);
    value = atomicCounterAnd(counter, value) + atomicCounterOr(counter, value) + atomicCounterXor(counter, value);
    atomicCounterCompSwap(counter, atomicCounterExchange(counter, value), 1u);
}
