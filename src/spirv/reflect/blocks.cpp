#include "spirv/reflect/blocks.h"
#include "base/sort.h"

#include <algorithm>

namespace sheen::spirv::reflect {
namespace {

using reflection::ArrayDimension;
using reflection::Member;
using reflection::Type;
using reflection::TypeKind;

constexpr diag::Warning array_overlaps_member{
    "specialized-array-overlaps",
    "{} in {} ends at byte {} and runs into {}, which starts at byte {}; specialization "
    "does not move offsets, so make the array the last member"};
constexpr diag::Warning array_overlaps_element{"specialized-array-overlaps-element",
                                               "each element of {} in {} takes {} bytes and runs into the next, {} "
                                               "bytes on; specialization does not change strides"};

/// Leaves room to add offsets without overflow, at every level of nesting.
constexpr uint64_t largest_size = uint64_t{1} << 62U;
constexpr uint64_t device_address_size = 8;

std::optional<uint64_t> element_size(const Member& member) {
    const Type& type = member.type;
    const uint64_t scalar_size = size_of(type.scalar);
    switch (type.kind) {
        case TypeKind::Scalar:
        case TypeKind::Vector:
            return scalar_size * type.rows;
        case TypeKind::Matrix:
            if (member.matrix_stride == 0) {
                return multiply(scalar_size * type.rows, type.columns);
            }
            return uint64_t{member.matrix_stride} * (member.is_row_major ? type.rows : type.columns);
        case TypeKind::Struct:
            return end_of(member.members);
        case TypeKind::Reference:
            return device_address_size;
        default:
            return 0;
    }
}

/// The size from the dimension `first` inwards. Elements without a stride count as packed.
std::optional<uint64_t> size_from(const Member& member, size_t first) {
    std::optional<uint64_t> size = element_size(member);
    for (size_t level = member.type.array.size(); level > first && size; --level) {
        const ArrayDimension& dimension = member.type.array[level - 1];
        size = multiply(dimension.length, dimension.stride != 0 ? dimension.stride : *size);
    }
    return size;
}

}  // namespace

uint64_t end_of(std::span<const Member> members) {
    uint64_t end = 0;
    for (const Member& member : members) {
        end = std::max(end, member.offset + member.size);
    }
    return end;
}

Blocks::Blocks(Context& context, Types& types)
    : context_(context),
      types_(types),
      is_checked_for_overlaps_(context.scratch.make_array<bool>(context.module.instructions().size())) {}

Member& Blocks::lay_out(const Instruction& type) {
    Member& whole = *context_.scratch.make(Member{.type = types_.describe(type)});
    fill_members(whole, 1);
    if (!measure(whole)) {
        context_.report_too_large(type.result);
    }
    return whole;
}

Member& Blocks::referent(const Instruction& pointer) {
    const uint32_t index = types_.describe(pointer).reference;
    lay_out_referents(size_t{index} + 1);
    return *referents_[index];
}

std::span<Member* const> Blocks::all_referents() {
    while (referents_.size() < types_.references().size()) {
        lay_out_referents(types_.references().size());
    }
    return referents_.span();
}

void Blocks::lay_out_referents(size_t count) {
    while (referents_.size() < count) {
        const Instruction& pointer = *types_.references()[referents_.size()];
        referents_.push_back(context_.scratch, &lay_out(context_.module.definition(pointer.word(3))));
    }
}

bool Blocks::fill_members(Member& parent, uint32_t depth) {
    if (parent.type.kind != TypeKind::Struct) {
        return false;
    }
    const Instruction& structure = context_.module.definition(parent.type.spirv_id);
    if (!context_.may_nest(depth, structure)) {
        return false;
    }
    const std::span<Member> members = context_.make_array<Member>(structure.words_from(2).size());
    parent.members = members;
    ArenaVector<uint32_t> specialized;
    for (uint32_t index = 0; index < members.size(); ++index) {
        if (fill_member(members[index], structure, index, depth)) {
            specialized.push_back(context_.scratch, index);
        }
    }
    if (!specialized.empty() && !is_checked_for_overlaps_[structure.index] && !context_.has_failed()) {
        is_checked_for_overlaps_[structure.index] = true;
        warn_of_overlaps(structure, members, specialized.span());
    }
    return !specialized.empty();
}

bool Blocks::fill_member(Member& member, const Instruction& structure, uint32_t index, uint32_t depth) {
    member.name = context_.keep_name(structure.result, index);
    member.type = types_.describe(context_.module.definition(structure.word(2 + index)));
    for (const AppliedDecoration& applied : context_.decorations(structure.result, index)) {
        if (applied.decoration == Decoration::Offset) {
            member.offset = applied.parameter();
        } else if (applied.decoration == Decoration::MatrixStride) {
            member.matrix_stride = applied.parameter();
        } else if (applied.decoration == Decoration::RowMajor) {
            member.is_row_major = member.type.kind == TypeKind::Matrix;
        }
    }
    bool is_specialized = fill_members(member, depth + 1);
    if (!measure(member)) {
        context_.report_too_large(structure.result, index);
    }
    for (const ArrayDimension& dimension : member.type.array) {
        is_specialized = is_specialized || dimension.is_specialized;
    }
    return is_specialized;
}

/// Returns whether the size fits.
bool Blocks::measure(Member& member) {
    context_.spend(member.type.array.size());
    const std::optional<uint64_t> size = size_from(member, 0);
    const bool fits = size && *size <= largest_size;
    member.size = fits ? *size : 0;
    return fits;
}

void Blocks::warn_of_overlaps(const Instruction& structure, std::span<const Member> members,
                              std::span<const uint32_t> specialized) {
    const std::span<uint32_t> by_offset = context_.scratch.make_array<uint32_t>(members.size());
    for (uint32_t index = 0; index < members.size(); ++index) {
        by_offset[index] = index;
    }
    const auto is_before = [members](uint32_t left, uint32_t right) {
        return members[left].offset < members[right].offset;
    };
    sort(by_offset, is_before);
    const ResultId id = structure.result;
    for (const uint32_t index : specialized) {
        const Member& member = members[index];
        const auto next = std::upper_bound(by_offset.begin(), by_offset.end(), index, is_before);
        const uint64_t end = member.offset + member.size;
        if (next != by_offset.end() && end > members[*next].offset) {
            context_.diagnostics.report(array_overlaps_member, {}, context_.quote(id, index), context_.quote(id), end,
                                        context_.quote(id, *next), members[*next].offset);
        }
        const std::span<const ArrayDimension> array = member.type.array;
        for (size_t level = 0; level < array.size() && context_.spend(array.size()); ++level) {
            const uint64_t size = size_from(member, level + 1).value_or(0);
            if (array[level].stride != 0 && array[level].length != 1 && size > array[level].stride) {
                context_.diagnostics.report(array_overlaps_element, {}, context_.quote(id, index), context_.quote(id),
                                            size, array[level].stride);
                break;
            }
        }
    }
}

}  // namespace sheen::spirv::reflect
