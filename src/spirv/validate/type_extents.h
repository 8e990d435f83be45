#pragma once

#include <array>
#include <cstdint>

#include "layout/layout.h"
#include "spirv/validate/queries.h"

namespace sheen::spirv::validate {

/// A set of offsets modulo 16, which is all that decides whether a vector straddles.
using Residues = uint16_t;

/// Each of `residues`, moved on by `offset`.
Residues shift_residues(Residues residues, uint64_t offset);

/// The arrays around a type, however many, taken as one. For a type that is no array, it describes a single element.
struct ArrayNest {
    ResultId leaf = 0;                  ///< The innermost element type.
    ResultId without_stride = 0;        ///< One of the arrays that have no stride.
    uint64_t last_offset = 0;           ///< Of the last leaf.
    uint64_t room = layout::too_large;  ///< The largest leaf that overlaps no other.
    uint32_t stride_bits = 0;           ///< All strides, joined by a bitwise or.
    Residues residues = 1;              ///< Where leaves start.
    bool has_zero_stride = false;
    bool is_sized = true;
};

/// How a struct's member lays out the matrices that it holds.
struct MatrixLayout {
    std::optional<uint32_t> stride;
    bool is_row_major = false;
    bool has_order = false;
};

struct MemberLayout {
    std::optional<uint32_t> offset;  ///< Nothing if it has none, or has one that is set by specialization.
    MatrixLayout matrix;
};

/// Where no offset is checked, only the arrays around each type matter, and sizes and alignments are left out.
enum class Measuring : uint8_t { OnlyArrays, Everything };

/// The sizes and alignments that a module's decorations give its types (Vulkan, "Offset and Stride Assignment").
class TypeExtents {
public:
    TypeExtents(const Validator& validator, Measuring measuring);

    const ArrayNest& nest(ResultId type) const {
        return entries_[type].nest;
    }

    MemberLayout member_layout(ResultId structure, uint32_t member) const;

    /// Without the padding after it. Zero if it is not known.
    uint64_t size(ResultId type, const MatrixLayout& matrix) const;

    uint32_t alignment(ResultId type, const MatrixLayout& matrix, layout::Rules rules) const;

private:
    struct Entry {
        ArrayNest nest;
        uint64_t size = 0;
        std::array<uint32_t, 3> alignments = {1, 1, 1};  ///< By `layout::Rules`.
    };

    void measure(const TypeFacts& type);
    Entry measure_leaf(const TypeFacts& type) const;
    Entry measure_struct(const TypeFacts& type) const;
    ArrayNest measure_array(const TypeFacts& type) const;

    const Validator& validator_;
    Measuring measuring_;
    TypeMap<Entry> entries_;
    uint32_t handle_size_ = 0;  ///< Of a bindless image or sampler.
};

}  // namespace sheen::spirv::validate
