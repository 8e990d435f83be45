#pragma once

#include <cstdint>

#include "base/arena.h"
#include "base/arena_vector.h"
#include "front/tree/type.h"

namespace sheen::front {

/// Packs uniforms or varyings into a grid of rows with four columns (ESSL 1.00, appendix A, section 7). WebGL refuses
/// what this algorithm cannot fit, even where the device could.
class RegisterPacker {
public:
    RegisterPacker(Arena& arena, int32_t rows) : arena_(arena), rows_(rows < 0 ? 0 : static_cast<uint32_t>(rows)) {}

    /// Adds a variable. Each member of a struct is packed by itself, and samplers take no room.
    void add(const Type* type);

    /// Whether all that was added fits.
    bool fits();

private:
    /// `count` rectangles of one size.
    struct Piece {
        uint32_t columns = 0;
        uint64_t rows = 0;
        uint64_t count = 0;
    };

    void add_copies(const Type* type, uint64_t count);

    Arena& arena_;
    uint64_t rows_;
    uint64_t cells_ = 0;
    ArenaVector<Piece> pieces_;
};

}  // namespace sheen::front
