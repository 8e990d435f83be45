#include "front/sksl/pipeline_layout.h"

#include <optional>

#include "base/fixed_text.h"
#include "base/hash.h"
#include "front/check/nodes.h"
#include "front/dialects/sksl_gates.h"
#include "front/interface/layout_table.h"
#include "front/interface/state.h"
#include "front/sksl/pipeline.h"

namespace sheen::front::sksl {
namespace {

constexpr diag::Error unknown_layout{"sksl-unknown-layout", "'{}' is not a layout qualifier of SkSL"};
constexpr diag::Error misplaced_layout{"sksl-misplaced-layout", "'{}' does not apply to {}"};
constexpr diag::Error repeated_layout{"sksl-repeated-layout", "'{}' repeats or contradicts an earlier qualifier"};
constexpr diag::Error layout_number{"sksl-layout-number", "'{}' needs a number from {} to {}, as in '{} = 1'"};
constexpr diag::Error layout_takes_no_number{"sksl-layout-takes-no-number", "'{}' takes no value"};
constexpr diag::Error default_storage{"sksl-default-storage",
                                      "a declaration without a name must be 'layout(...) in;' or 'layout(...) out;'"};
constexpr diag::Error local_size_repeated{"sksl-local-size-repeated", "the workgroup's '{}' is already given"};

using enum LayoutWord;

struct WordRow {
    FixedText<31> name;
    LayoutWord word;
    uint32_t most = 0;  ///< Zero for a word without a number.
};

// In the order of `LayoutWord`, as far as they have numbers.
constexpr WordRow word_rows[] = {
    {"location", Location, last_written_location},
    {"index", Index, 1},
    {"set", Set, last_set},
    {"binding", Binding, last_binding},
    {"offset", Offset, INT32_MAX},
    {"input_attachment_index", InputAttachmentIndex, INT32_MAX},
    {"local_size_x", LocalSizeX, INT32_MAX},
    {"local_size_y", LocalSizeY, INT32_MAX},
    {"local_size_z", LocalSizeZ, INT32_MAX},
    {"texture", TextureSlot, last_binding},
    {"sampler", SamplerSlot, last_binding},
    {"std140", LayoutWord::Packing},
    {"std430", LayoutWord::Packing},
    {"push_constant", PushConstant},
    {"vulkan", Backend},
    {"metal", Backend},
    {"webgpu", Backend},
    {"direct3d", Backend},
    {"blend_support_all_equations", BlendSupport},
    {"builtin", Elsewhere},
    {"color", Elsewhere},
    {"origin_upper_left", Elsewhere},
};

constexpr bool is_local_size(LayoutWord word) {
    return word >= LocalSizeX && word <= LocalSizeZ;
}

constexpr size_t axis_of(LayoutWord word) {
    return static_cast<size_t>(word) - static_cast<size_t>(LocalSizeX);
}

/// The formats are GLSL's.
ImageFormat find_format(std::string_view name) {
    const std::span<const LayoutRow> rows = find_layout_rows(name, hash_text(name));
    const bool is_format = !rows.empty() && rows[0].key == LayoutKey::Format;
    return is_format ? static_cast<ImageFormat>(rows[0].value.meaning) : ImageFormat();
}

std::optional<WordRow> find_word(std::string_view name) {
    for (const WordRow& row : word_rows) {
        if (row.name.view() == name) {
            return row;
        }
    }
    return find_format(name) != ImageFormat() ? std::optional(WordRow{"", Format}) : std::nullopt;
}

void report_unknown(Context& context, const Identifier& name, LayoutWords allowed) {
    SpellingSuggester suggester(name.text);
    for (const WordRow& row : word_rows) {
        if (allowed.has(row.word)) {
            suggester.consider(row.name.view());
        }
    }
    context.report(unknown_layout, name.span, name.text).suggest(suggester.best());
}

std::optional<uint32_t> read_number(Context& context, const LayoutItem& item, const WordRow& row) {
    if (item.value != nullptr && item.value->is_error()) {
        return std::nullopt;
    }
    int64_t least = 0;
    int64_t most = row.most;
    if (is_local_size(row.word)) {
        const ResourceLimits& limits = context.resource_limits;
        const int32_t sizes[] = {limits.max_compute_work_group_size_x, limits.max_compute_work_group_size_y,
                                 limits.max_compute_work_group_size_z};
        least = 1;
        most = sizes[axis_of(row.word)];
    }
    const std::optional<int64_t> number = item.value != nullptr ? integer_value(item.value) : std::nullopt;
    if (!number || *number < least || *number > most) {
        const Span span = item.value != nullptr ? item.value->span : item.name.span;
        context.report(layout_number, span, item.name.text, least, most, item.name.text);
        return std::nullopt;
    }
    return static_cast<uint32_t>(*number);
}

void apply(PipelineLayout& read, LayoutWord word, std::string_view name, uint32_t number) {
    constexpr OptionalNumber Layout::*numbers[] = {&Layout::location, &Layout::index,  &Layout::set,
                                                   &Layout::binding,  &Layout::offset, &Layout::input_attachment_index};
    read.given.add(word);
    if (word <= InputAttachmentIndex) {
        read.layout.*numbers[static_cast<size_t>(word)] = number;
    } else if (is_local_size(word)) {
        read.local_size[axis_of(word)] = number;
    } else if (word == Format) {
        read.layout.format = find_format(name);
    } else if (word == LayoutWord::Packing) {
        read.layout.packing = name == "std140" ? front::Packing::Std140 : front::Packing::Std430;
    }
}

bool read_item(Context& context, const LayoutItem& item, LayoutWords allowed, std::string_view subject,
               PipelineLayout& read) {
    const Identifier& name = item.name;
    const std::optional<WordRow> row = find_word(name.text);
    if (!row) {
        report_unknown(context, name, allowed);
    } else if (!allowed.has(row->word)) {
        context.report(misplaced_layout, name.span, name.text, subject);
    } else if (read.given.has(row->word)) {
        context.report(repeated_layout, name.span, name.text);
    } else if (row->most == 0 && item.value != nullptr) {
        context.report(layout_takes_no_number, name.span, name.text);
    } else if (const std::optional<uint32_t> number = row->most == 0 ? 0 : read_number(context, item, *row)) {
        apply(read, row->word, name.text, *number);
        return true;
    }
    return false;
}

void set_local_size(Context& context, const PipelineLayout& read, Span span) {
    LayoutSettings& settings = context.interface_state->stage_settings;
    if (read.has_errors) {
        settings.note_error();
    }
    for (const LayoutWord word : {LocalSizeX, LocalSizeY, LocalSizeZ}) {
        if (!read.given.has(word)) {
            continue;
        }
        OptionalNumber& size = context.unit.stage_layout.local_size[axis_of(word)];
        if (size) {
            context.report(local_size_repeated, span, word_rows[static_cast<size_t>(word)].name.view());
        }
        size = read.local_size[axis_of(word)];
        // Any one of the three says that the program has a size.
        settings.set(context.arena, {.key = LayoutKey::LocalSizeX});
    }
}

}  // namespace

PipelineLayout read_pipeline_layout(Context& context, const DeclaredQualifiers& declared, LayoutWords allowed,
                                    std::string_view subject) {
    PipelineLayout read;
    for (const LayoutItem& item : declared.layout) {
        read.has_errors = !read_item(context, item, allowed, subject, read) || read.has_errors;
    }
    return read;
}

void declare_pipeline_defaults(Context& context, const DeclaredQualifiers& declared) {
    if (!context.require(sksl_pipeline, declared.span, "a declaration of qualifiers alone")) {
        return;
    }
    const bool is_input = declared.storage == Storage::Input;
    if ((!is_input && declared.storage != Storage::Output) || !declared.modifiers.empty()) {
        context.report(default_storage, declared.span);
        context.interface_state->stage_settings.note_error();
        return;
    }
    const ShaderStage stage = context.language.stage;
    LayoutWords allowed;
    if (is_input && stage == ShaderStage::Compute) {
        allowed = {LocalSizeX, LocalSizeY, LocalSizeZ};
    } else if (!is_input && stage == ShaderStage::Fragment) {
        allowed = {BlendSupport};
    }
    const std::string_view subject =
        diag::format_text(context.arena, "a {} program's 'layout(...) {};'", describe(stage), spell(declared.storage));
    const PipelineLayout read = read_pipeline_layout(context, declared, allowed, subject);
    set_local_size(context, read, declared.span);
    context.unit.stage_layout.supports_advanced_blending |= read.given.has(BlendSupport);
}

const Type* with_texture_access(const Type* type, const DeclaredQualifiers& declared) {
    if (type->kind != TypeKind::Texture) {
        return type;
    }
    bool is_storage = declared.modifiers.has_any({Modifier::ReadOnly, Modifier::WriteOnly});
    for (const LayoutItem& item : declared.layout) {
        is_storage = is_storage || find_format(item.name.text) != ImageFormat();
    }
    return is_storage ? opaque_type(TypeKind::Image, type->scalar, type->image) : type;
}

const Type* check_parameter_layout(Context& context, const Declarator& parameter) {
    const Type* type = with_texture_access(parameter.type, parameter.qualifiers);
    // The function is lowered for the format of each argument.
    const LayoutWords allowed = type->kind == TypeKind::Image ? LayoutWords{Format} : LayoutWords();
    read_pipeline_layout(context, parameter.qualifiers, allowed, "this parameter");
    return type;
}

void check_member_layout(Context& context, Member& member, const DeclaredQualifiers& declared) {
    member.qualifiers.layout = read_pipeline_layout(context, declared, {Offset}, "a member of a struct").layout;
}

}  // namespace sheen::front::sksl
