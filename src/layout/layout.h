#pragma once

#include <cstdint>

// Where values lie in a buffer: the arithmetic of std140, std430 and scalar layout (Vulkan, "Offset and Stride
// Assignment"). It knows sizes and alignments, and no types.

namespace sheen::layout {

enum class Rules : uint8_t { Std140, Std430, Scalar };

/// Every size, stride and offset saturates here, far past what a module can express, so nothing overflows.
constexpr uint64_t too_large = uint64_t{1} << 48U;

/// The bytes that a value takes, and the power of two that its offset is a multiple of.
struct Extent {
    uint64_t size = 0;
    uint32_t alignment = 1;

    constexpr bool operator==(const Extent&) const = default;
};

/// `alignment` is a power of two.
uint64_t align_up(uint64_t offset, uint32_t alignment);

/// Of a vector, or of a scalar where `components` is 1. `component_size` is 1, 2, 4 or 8.
Extent vector_extent(Rules rules, uint32_t component_size, uint32_t components);

/// From one element to the next. A matrix is an array of its columns, or of its rows if it is row-major.
uint64_t array_stride(Rules rules, Extent element);

Extent array_extent(Rules rules, Extent element, uint64_t length);

/// Places the members of a struct or a block one after the other.
class StructPlacer {
public:
    explicit StructPlacer(Rules rules);

    /// Gives the member the first aligned offset after the previous member, and returns it.
    uint64_t place(Extent member);

    /// Puts the member at `offset`, aligned or not. The next one follows it.
    void place_at(uint64_t offset, Extent member);

    /// Where the latest member ends.
    uint64_t next_offset() const {
        return next_offset_;
    }

    /// Of the whole, with the padding that the rules put after it.
    Extent extent() const;

private:
    Rules rules_;
    uint32_t alignment_;
    uint64_t next_offset_ = 0;
    uint64_t end_ = 0;
};

}  // namespace sheen::layout
