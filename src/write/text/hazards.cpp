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

Accesses& Hazards::accesses_of(ir::ValueId root, Memory memory) {
    return memory >= Memory::Shared ? shared_ : planning_.facts[root.index()].accesses;
}

Hazards::Freedom Hazards::freedom_of(ir::ValueId id, bool increments) {
    const uint32_t position = planning_.facts[id.index()].position;
    const Behavior behavior = behavior_of(planning_, id);
    Freedom freedom = {never, behavior.writes_globals, behavior.is_convergent};
    const auto stop_at = [&](uint32_t hazard) {
        // What an earlier function did to a global lies behind.
        freedom.limit = hazard > position ? std::min(freedom.limit, hazard) : freedom.limit;
    };
    visit_accesses(planning_, id, [&](ir::ValueId root, Memory memory, bool /*is_read*/, bool is_written) {
        const Accesses& next = accesses_of(root, memory);
        // `i = i++` is better not written.
        stop_at(increments && next.write != 0 ? next.write - 1 : next.write);
        stop_at(memory == Memory::Local ? never : ahead.blind_write);
        if (is_written || increments) {
            freedom.writes = true;
            stop_at(next.read);
            stop_at(memory == Memory::Local ? never : ahead.global_read);
        }
    });
    stop_at(behavior.reads_globals ? ahead.global_write : never);
    stop_at(behavior.writes_globals ? ahead.global_read : never);
    stop_at(freedom.writes ? ahead.write : never);
    stop_at(freedom.writes || freedom.is_convergent ? ahead.jump : never);
    return freedom;
}

void Hazards::pass(ir::ValueId id, bool increments) {
    const uint32_t position = planning_.facts[id.index()].position;
    visit_accesses(planning_, id, [&](ir::ValueId root, Memory memory, bool is_read, bool is_written) {
        Accesses& next = accesses_of(root, memory);
        if (is_read) {
            next.read = position;
            ahead.read = position;
            ahead.global_read = memory == Memory::Local ? ahead.global_read : position;
        }
        if (is_written || increments) {
            next.write = position;
            ahead.write = position;
            ahead.global_write = memory == Memory::Local ? ahead.global_write : position;
        }
    });
    const Behavior behavior = behavior_of(planning_, id);
    // A call that may discard must not be moved past what is convergent.
    if (behavior.reads_globals || behavior.is_convergent) {
        ahead.read = position;
        ahead.global_read = position;
    }
    if (behavior.writes_globals) {
        ahead.write = position;
        ahead.global_write = position;
        ahead.blind_write = position;
        ahead.jump = position;
    }
}

}  // namespace sheen::write::text
