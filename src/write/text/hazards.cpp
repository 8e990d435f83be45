#include "write/text/hazards.h"

#include <algorithm>

namespace sheen::write::text {

void Hazards::Ahead::merge(const Ahead& other) {
    read = std::min(read, other.read);
    write = std::min(write, other.write);
    global_read = std::min(global_read, other.global_read);
    global_write = std::min(global_write, other.global_write);
    blind_write = std::min(blind_write, other.blind_write);
    jump = std::min(jump, other.jump);
}

uint32_t Hazards::Ahead::first() const {
    return std::min({read, write, jump});
}

Hazards::Freedom Hazards::freedom_of(const Facts& instruction, bool increments) {
    const uint32_t position = instruction.position;
    const Behavior behavior = instruction.behavior;
    Freedom freedom = {never, behavior.has(Trait::WritesGlobals), behavior.has(Trait::Convergent)};
    const auto stop_at = [&](uint32_t hazard) {
        // What an earlier function did to a global lies behind.
        freedom.limit = std::min(freedom.limit, hazard > position ? hazard : never);
    };
    for (const Access& access : planning_.accesses_of(instruction)) {
        const NextAccesses& next = next_of(access);
        // `i = i++` is better not written.
        stop_at(increments && next.write != 0 ? next.write - 1 : next.write);
        stop_at(access.memory == Memory::Local ? never : ahead.blind_write);
        if (access.is_written || increments) {
            freedom.writes = true;
            stop_at(next.read);
            stop_at(access.memory == Memory::Local ? never : ahead.global_read);
        }
    }
    if (behavior.empty() && !freedom.writes) {
        return freedom;
    }
    stop_at(behavior.has(Trait::ReadsGlobals) ? ahead.global_write : never);
    stop_at(behavior.has(Trait::WritesGlobals) ? ahead.global_read : never);
    stop_at(freedom.writes ? ahead.write : never);
    stop_at(freedom.writes || freedom.is_convergent ? ahead.jump : never);
    return freedom;
}

void Hazards::pass(const Facts& instruction, bool increments) {
    const uint32_t position = instruction.position;
    for (const Access& access : planning_.accesses_of(instruction)) {
        NextAccesses& next = next_of(access);
        if (access.is_read) {
            next.read = position;
            ahead.read = position;
            ahead.global_read = access.memory == Memory::Local ? ahead.global_read : position;
        }
        if (access.is_written || increments) {
            next.write = position;
            ahead.write = position;
            ahead.global_write = access.memory == Memory::Local ? ahead.global_write : position;
        }
    }
    // A call that may discard must not be moved past what is convergent.
    if (instruction.behavior.has_any({Trait::ReadsGlobals, Trait::Convergent})) {
        ahead.read = position;
        ahead.global_read = position;
    }
    if (instruction.behavior.has(Trait::WritesGlobals)) {
        ahead.write = position;
        ahead.global_write = position;
        ahead.blind_write = position;
        ahead.jump = position;
    }
}

}  // namespace sheen::write::text
