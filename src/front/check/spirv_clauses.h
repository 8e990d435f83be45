#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/enum_set.h"
#include "front/check/context.h"

// What stands in the parentheses of GL_EXT_spirv_intrinsics' qualifiers and types.

namespace sheen::front {

enum class SpirvWord : uint8_t {
    ByReference,
    Decorate,
    DecorateId,
    DecorateString,
    ExecutionMode,
    ExecutionModeId,
    Instruction,
    Literal,
    StorageClass,
    Type,
};

/// `text` must be one of the extension's keywords.
SpirvWord find_spirv_word(std::string_view text);
std::string_view spell(SpirvWord word);

enum class SpirvSetting : uint8_t { Capabilities, Extensions, Set, Id, None };

/// Gathers and checks a clause while the parser reads it. A text that is missing has had its error.
class ClauseBuilder {
public:
    ClauseBuilder(Context& context, SpirvWord word) : context_(context), word_(word) {}

    SpirvWord word() const {
        return word_;
    }

    /// `None` after an error.
    SpirvSetting begin_setting(const Identifier& name);
    void set_number(SpirvSetting setting, const Expression* value);
    void set_text(SpirvSetting setting, std::optional<std::string_view> text, Span span);

    void add_value(const Expression* value);
    void add_id(const Expression* value);
    void add_text(std::optional<std::string_view> text, Span span);
    void add_type(const Type* type, Span span);

    /// After an error that has been reported.
    void abandon() {
        clause_.is_faulty = true;
    }

    const SpirvClause* finish(Span span);

private:
    bool names_an_instruction() const;
    void refuse(Span span);
    uint32_t read_number(const Expression* value, std::string_view subject);
    void add_literal(const Expression* value);
    void add_word(uint32_t word);

    Context& context_;
    SpirvWord word_;
    SpirvClause clause_;
    bool has_number_ = false;
    EnumSet<SpirvSetting> settings_;
    ArenaVector<uint32_t> capabilities_;
    ArenaVector<std::string_view> extensions_;
    ArenaVector<SpirvOperand> operands_;
};

const Type* make_spirv_type(Context& context, const SpirvClause& clause);

/// The scalar type of GLSL that a `spirv_type` spells out, or else `type` itself.
const Type* as_builtin_scalar(const Type* type);

}  // namespace sheen::front
