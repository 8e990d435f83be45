#pragma once

#include <cstddef>
#include <string_view>

#include "base/arena.h"
#include "base/interner.h"
#include "spirv/binary/module_view.h"
#include "spirv/disassemble/id_map.h"
#include "spirv/disassemble/text_buffer.h"

namespace sheen::spirv {

/// Readable names for a module's ids, from `OpName`, built-ins, types and constants. They are those of spirv-dis: all
/// different, and made of letters, digits and underscores alone.
class FriendlyNames {
public:
    /// A type's name holds those of its parts, so a few instructions could make one of any length. An id whose name
    /// would be longer than this keeps its number.
    static constexpr size_t longest_name = 4096;

    /// The module must have been read with its operands.
    FriendlyNames(Arena& arena, const ModuleView& module);

    /// Empty for an id that goes by its number.
    std::string_view find(ResultId id) const {
        const Name name = names_.get(id);
        return name ? taken_.text(name) : std::string_view();
    }

    /// Appends the name or the number, without a percent sign.
    void append(TextBuffer& text, ResultId id) const {
        if (const Name name = names_.get(id)) {
            text.append(taken_.text(name));
        } else {
            text.append_number(id);
        }
    }

private:
    void read(const Instruction& instruction);
    bool can_name(ResultId id, const Instruction& by) const;
    void draft_result(const Instruction& instruction);
    void draft_integer_type(const Instruction& type);
    void draft_float_type(const Instruction& type);
    void draft_built_in(BuiltIn built_in);
    void draft_constant(const Instruction& constant);
    void draft_part(std::string_view prefix, ResultId id);
    void draft_enumerant(std::string_view prefix, OperandKind kind, uint32_t value);
    void reserve_numbers(const Instruction& before);
    void adopt_draft(ResultId id);

    Arena& arena_;
    const ModuleView& module_;
    Interner taken_;
    IdMap<Name> names_;
    NameMap<uint32_t> next_suffixes_;
    TextBuffer draft_;
    bool are_numbers_reserved_ = false;
};

}  // namespace sheen::spirv
