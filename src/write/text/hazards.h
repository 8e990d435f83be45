#pragma once

#include <cstdint>
#include <span>

#include "write/text/planning.h"

namespace sheen::write::text {

/// While instructions are visited backward, knows how far ahead each one could be moved.
class Hazards {
public:
    static constexpr uint32_t never = UINT32_MAX;

    /// The positions of the next instructions of each kind.
    struct Ahead {
        uint32_t read = never;
        uint32_t write = never;
        uint32_t global_read = never;
        uint32_t global_write = never;
        uint32_t blind_write = never;  ///< It may write any global.
        uint32_t jump = never;         ///< Or anything else after which fewer invocations may run.

        void merge(const Ahead& other);

        /// The first position at which the order of anything can matter.
        uint32_t first() const;
    };

    struct Freedom {
        uint32_t limit = never;  ///< The instruction can be evaluated just before this position, and no later.
        bool writes = false;
        bool is_convergent = false;
    };

    explicit Hazards(Planning& planning) : planning_(planning) {}

    /// `increments` says that a load is also the store of `x++`.
    Freedom freedom_of(const Facts& instruction, bool increments);

    /// Notes an instruction that will be written.
    void pass(const Facts& instruction, bool increments);

    Ahead ahead;

private:
    NextAccesses& next_of(const Access& access);

    Planning& planning_;
    NextAccesses shared_;
};

}  // namespace sheen::write::text
