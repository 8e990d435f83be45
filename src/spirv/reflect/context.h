#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "base/arena.h"
#include "diag/diagnostics.h"
#include "spirv/binary/annotations.h"
#include "spirv/binary/module_view.h"
#include "spirv/reflect/constants.h"

namespace sheen::spirv::reflect {

/// What every part of reflection works with.
class Context {
public:
    /// The universal limit on the nesting of structs. It bounds every recursion here, and the dimensions of an array.
    static constexpr uint32_t deepest_nesting = 255;

    Context(Arena& scratch_arena, Arena& storage, diag::Diagnostics& reports, const ModuleView& view,
            const Annotations& all_annotations, const Constants& all_constants);

    /// Counts bytes made or steps taken. A small module can describe a huge tree, with structs that each hold the one
    /// before twice, so there is an allowance, linear in its size. Returns false, after an error, once that is spent.
    bool spend(uint64_t amount) {
        if (amount >= allowance_) {
            report_exhaustion();
            return false;
        }
        allowance_ -= amount;
        return true;
    }

    /// Returns false, after an error, if `type` lies too deep.
    bool may_nest(uint32_t depth, const Instruction& type);

    /// Reports a size or a count that the API's numbers cannot hold.
    void report_too_large(ResultId id, uint32_t member = no_member);

    /// Whether an error has ended the job. Every allocation is empty from then on.
    bool has_failed() const {
        return allowance_ == 0;
    }

    /// Part of the result. Empty once the allowance is spent.
    template <typename T>
    std::span<T> make_array(size_t count) {
        return count != 0 && spend(sizeof(T) * count) ? storage_.make_array<T>(count) : std::span<T>();
    }

    /// A copy for the result, with a zero byte after it.
    std::string_view keep(std::string_view text);

    std::string_view keep_name(ResultId id, uint32_t member = no_member) {
        return keep(annotations.name(id, member));
    }

    /// The decorations of an id or a member, paid for from the allowance.
    std::span<const AppliedDecoration> decorations(ResultId id, uint32_t member = no_member);

    /// The first parameter of a decoration, or zero for one that has none.
    std::optional<uint32_t> decoration(ResultId id, Decoration wanted);

    /// For a message: "'lights'", or "%12" where there is no name.
    std::string_view quote(ResultId id, uint32_t member = no_member);

    /// The value of a length or a workgroup size. One that is unknown or not positive is reported and gives zero. That
    /// is an error if the caller's values may be to blame, and otherwise a warning, since invalid modules reflect too.
    uint64_t positive(std::optional<int64_t> value, ResultId id, const char* role);

    /// The type that a global variable holds.
    const Instruction& held_type(const Instruction& variable) const;

    Arena& scratch;
    diag::Diagnostics& diagnostics;
    const ModuleView& module;
    const Annotations& annotations;
    const Constants& constants;

private:
    void report_exhaustion();

    Arena& storage_;
    uint64_t allowance_;
    bool has_set_constants_ = false;
};

inline StorageClass storage_class_of(const Instruction& variable) {
    return variable.word_as<StorageClass>(3);
}

}  // namespace sheen::spirv::reflect
