#include "front/check/spirv_clauses.h"

#include <algorithm>
#include <cstddef>
#include <iterator>

#include "base/fixed_text.h"
#include "front/check/access.h"
#include "front/check/declarations.h"
#include "front/check/nodes.h"

namespace sheen::front {
namespace {

constexpr diag::Error spirv_setting{"spirv-setting", "'{}' takes {}, but not '{}'"};
constexpr diag::Error spirv_setting_repeated{"spirv-setting-repeated", "'{}' is given twice"};
constexpr diag::Error spirv_number{"spirv-number", "{} must be a constant integer from 0 to {}"};
constexpr diag::Error spirv_needs{"spirv-needs", "'{}' needs {}"};
constexpr diag::Error spirv_operand{"spirv-operand", "'{}' takes {}"};
constexpr diag::Error spirv_name_too_long{"spirv-name-too-long",
                                          "this name is longer than {} bytes, which is the limit"};
constexpr diag::Error too_many_spirv_types{"too-many-spirv-types",
                                           "a shader can have at most {} different types from 'spirv_type'"};

constexpr size_t longest_name = 1024;
constexpr size_t most_types = 1024;

/// By `SpirvWord`.
constexpr FixedText<23> words[] = {
    "spirv_by_reference",   "spirv_decorate",
    "spirv_decorate_id",    "spirv_decorate_string",
    "spirv_execution_mode", "spirv_execution_mode_id",
    "spirv_instruction",    "spirv_literal",
    "spirv_storage_class",  "spirv_type",
};

/// By `SpirvSetting`.
constexpr FixedText<15> setting_names[] = {"capabilities", "extensions", "set", "id"};

template <typename Names>
size_t place_of(const Names& names, std::string_view text) {
    size_t place = 0;
    while (place < std::size(names) && names[place].view() != text) {
        ++place;
    }
    return place;
}

std::string_view operands_of(SpirvWord word) {
    switch (word) {
        case SpirvWord::Decorate:
            return "a decoration's number, then scalar constants that are not specialized";
        case SpirvWord::DecorateId:
            return "a decoration's number, then constants or the names of global variables";
        case SpirvWord::DecorateString:
            return "a decoration's number, then one string or more";
        case SpirvWord::ExecutionMode:
            return "a mode's number, then strings or scalar constants that are not specialized";
        case SpirvWord::ExecutionModeId:
            return "a mode's number, then constants";
        case SpirvWord::Type:
            return "types with a size, strings, scalar constants that are not specialized, and any constant after "
                   "'spirv_id'";
        case SpirvWord::StorageClass:
            return "a storage class's number, and no operands";
        default:
            return "no operands; those are the function's parameters";
    }
}

bool names_a_global(const Expression& value) {
    const auto* name = value.get_if<VariableExpression>();
    if (name == nullptr) {
        return false;
    }
    const Storage storage = name->variable->qualifiers.storage;
    return storage != Storage::Local && !is_parameter(storage);
}

}  // namespace

SpirvWord find_spirv_word(std::string_view text) {
    return static_cast<SpirvWord>(place_of(words, text));
}

std::string_view spell(SpirvWord word) {
    return words[static_cast<size_t>(word)].view();
}

bool ClauseBuilder::names_an_instruction() const {
    return word_ == SpirvWord::Instruction || word_ == SpirvWord::Type;
}

SpirvSetting ClauseBuilder::begin_setting(const Identifier& name) {
    const auto setting = static_cast<SpirvSetting>(place_of(setting_names, name.text));
    if (setting > (names_an_instruction() ? SpirvSetting::Id : SpirvSetting::Extensions)) {
        const std::string_view known =
            names_an_instruction() ? "'capabilities', 'extensions', 'set' and 'id'" : "'capabilities' and 'extensions'";
        context_.report(spirv_setting, name.span, spell(word_), known, name.text);
    } else if (settings_.has(setting)) {
        context_.report(spirv_setting_repeated, name.span, name.text);
    } else {
        settings_.add(setting);
        return setting;
    }
    abandon();
    return SpirvSetting::None;
}

uint32_t ClauseBuilder::read_number(const Expression* value, std::string_view subject) {
    const std::optional<int64_t> number = integer_value(value);
    if (number && *number >= 0 && *number <= UINT32_MAX) {
        return static_cast<uint32_t>(*number);
    }
    if (!value->is_error()) {
        context_.report(spirv_number, value->span, subject, UINT32_MAX);
    }
    abandon();
    return 0;
}

void ClauseBuilder::set_number(SpirvSetting setting, const Expression* value) {
    if (setting == SpirvSetting::Capabilities) {
        capabilities_.push_back(context_.arena, read_number(value, "a capability"));
    } else if (setting == SpirvSetting::Id) {
        clause_.number = read_number(value, "'id'");
        has_number_ = true;
    }
}

void ClauseBuilder::set_text(SpirvSetting setting, std::optional<std::string_view> text, Span span) {
    if (!text) {
        abandon();
    } else if (text->size() > longest_name) {
        context_.report(spirv_name_too_long, span, longest_name);
        abandon();
    } else if (setting == SpirvSetting::Extensions) {
        extensions_.push_back(context_.arena, *text);
    } else if (setting == SpirvSetting::Set) {
        clause_.set = *text;
    }
}

void ClauseBuilder::refuse(Span span) {
    if (!clause_.is_faulty) {
        context_.report(spirv_operand, span, spell(word_), operands_of(word_));
    }
    abandon();
}

void ClauseBuilder::add_word(uint32_t word) {
    operands_.push_back(context_.arena, {.word = word});
}

void ClauseBuilder::add_literal(const Expression* value) {
    const auto* constant = value->get_if<ConstantExpression>();
    if (constant == nullptr || !value->type->is_scalar()) {
        refuse(value->span);
        return;
    }
    const uint64_t bits = constant->value.components[0].bits;
    add_word(static_cast<uint32_t>(bits));
    if (bit_width(value->type->scalar) == 64) {
        add_word(static_cast<uint32_t>(bits >> 32U));
    }
}

void ClauseBuilder::add_value(const Expression* value) {
    if (!has_number_ && !names_an_instruction()) {
        clause_.number = read_number(value, diag::format_text(context_.arena, "the number in '{}'", spell(word_)));
        has_number_ = true;
    } else if (value->is_error()) {
        abandon();
    } else if (word_ == SpirvWord::DecorateId || word_ == SpirvWord::ExecutionModeId) {
        add_id(value);
    } else if (word_ == SpirvWord::Decorate || word_ == SpirvWord::ExecutionMode || word_ == SpirvWord::Type) {
        add_literal(value);
    } else {
        refuse(value->span);
    }
}

void ClauseBuilder::add_id(const Expression* value) {
    const bool is_constant = value->constness != Constness::Runtime;
    if (value->is_error()) {
        abandon();
    } else if (is_constant || (word_ == SpirvWord::DecorateId && names_a_global(*value))) {
        note_use(value);
        operands_.push_back(context_.arena, {.kind = SpirvOperandKind::Id, .id = value});
    } else {
        refuse(value->span);
    }
}

void ClauseBuilder::add_text(std::optional<std::string_view> text, Span span) {
    if (!text) {
        abandon();
    } else if (has_number_ && word_ == SpirvWord::DecorateString) {
        operands_.push_back(context_.arena, {.kind = SpirvOperandKind::Text, .text = *text});
    } else if (word_ == SpirvWord::Type || (has_number_ && word_ == SpirvWord::ExecutionMode)) {
        // A literal string is packed into words, and ends in a zero (SPIR-V 1.6, section 2.2.1).
        for (size_t index = 0; index <= text->size(); ++index) {
            if (index % 4 == 0) {
                add_word(0);
            }
            const uint32_t byte = index < text->size() ? static_cast<unsigned char>((*text)[index]) : 0;
            operands_.back().word |= byte << (8 * (index % 4));
        }
    } else {
        refuse(span);
    }
}

void ClauseBuilder::add_type(const Type* type, Span span) {
    const Contents contents = contents_of(type);
    if (contents.has(Content::Error)) {
        abandon();
    } else if (contents.has(Content::UnsizedArray)) {
        refuse(span);
    } else {
        operands_.push_back(context_.arena, {.kind = SpirvOperandKind::Type, .type = type});
    }
}

const SpirvClause* ClauseBuilder::finish(Span span) {
    if (!has_number_ && !clause_.is_faulty) {
        context_.report(spirv_needs, span, spell(word_), names_an_instruction() ? "'id = ...'" : "a number");
        abandon();
    } else if (word_ == SpirvWord::DecorateString && operands_.empty()) {
        refuse(span);
    } else if (names_an_instruction() && clause_.set.empty() && clause_.number > UINT16_MAX && !clause_.is_faulty) {
        context_.report(spirv_number, span, "the 'id' of an instruction without a 'set'", UINT16_MAX);
        abandon();
    }
    if (word_ == SpirvWord::ExecutionModeId && context_.language.spirv_version < 0x10200) {
        context_.report(spirv_needs, span, spell(word_), "SPIR-V 1.2, which '--target-env=vulkan1.1' gives");
    }
    clause_.span = span;
    clause_.capabilities = capabilities_.span();
    clause_.extensions = extensions_.span();
    clause_.operands = operands_.span();
    return &clause_;
}

const Type* make_spirv_type(Context& context, const SpirvClause& clause) {
    for (const Type* known : context.spirv_types) {
        if (same_instruction(*known->spirv->clauses[0], clause)) {
            known->spirv->clauses.push_back(context.arena, &clause);
            return known;
        }
    }
    if (context.spirv_types.size() == most_types) {
        context.report(too_many_spirv_types, clause.span, most_types);
        return error_type();
    }
    SpirvType* definition = context.arena.make(SpirvType{.index = context.spirv_types.size(), .depth = 1});
    definition->clauses.push_back(context.arena, &clause);
    for (const SpirvOperand& operand : clause.operands) {
        if (operand.kind == SpirvOperandKind::Type) {
            definition->depth = std::max(definition->depth, nesting_depth(operand.type) + 1);
        }
    }
    const Type* type = context.arena.make(Type{.kind = TypeKind::Spirv, .spirv = definition});
    if (!check_type_size(context, type, clause.span)) {
        return error_type();
    }
    context.spirv_types.push_back(context.arena, type);
    return type;
}

const Type* as_builtin_scalar(const Type* type) {
    if (type->kind != TypeKind::Spirv || !type->spirv->clauses[0]->set.empty()) {
        return type;
    }
    constexpr uint32_t type_int = 21;
    constexpr uint32_t type_float = 22;
    for (unsigned index = 0; index < scalar_kind_count; ++index) {
        const auto scalar = static_cast<ScalarKind>(index);
        if (scalar == ScalarKind::Bool) {
            continue;
        }
        // An integer's second operand is its signedness, and that of a bfloat16 its encoding, which is zero.
        const SpirvOperand operands[] = {{.word = bit_width(scalar)}, {.word = is_signed_integer(scalar) ? 1U : 0U}};
        const size_t count = is_integer(scalar) || scalar == ScalarKind::BFloat16 ? 2 : 1;
        const SpirvClause spelled = {.number = is_integer(scalar) ? type_int : type_float,
                                     .operands = {operands, count}};
        if (same_instruction(spelled, *type->spirv->clauses[0])) {
            return numeric_type(scalar);
        }
    }
    return type;
}

}  // namespace sheen::front
