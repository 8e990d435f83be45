// The `sk_` variables of pipeline programs.

#include "front/interface/builtin_variables.h"
#include "base/fixed_text.h"
#include "front/builtins/builtin_variable.h"
#include "front/check/declarations.h"
#include "front/interface/state.h"
#include "front/sksl/coercion.h"
#include "front/sksl/pipeline.h"
#include "front/sksl/pipeline_main.h"

namespace sheen::front::sksl {
namespace {

constexpr diag::Error builtin_not_in_kind{"sksl-builtin-not-in-kind", "only a {} program has '{}'"};
constexpr diag::Error framebuffer_fetch{
    "sksl-framebuffer-fetch",
    "'sk_LastFragColor' needs framebuffer fetch, which is not supported; use a 'subpassInput'"};

using enum BuiltinVariable;
using Stage = ShaderStage;

struct VariableRow {
    FixedText<23> name;
    BuiltinVariable meaning;
    Stage stage;
    Storage storage;
    ScalarKind scalar;
    uint8_t rows = 1;
};

constexpr VariableRow variable_rows[] = {
    {"sk_Position", Position, Stage::Vertex, Storage::Output, ScalarKind::Float32, 4},
    {"sk_PointSize", PointSize, Stage::Vertex, Storage::Output, ScalarKind::Float32},
    {"sk_ClipDistance", ClipDistance, Stage::Vertex, Storage::Output, ScalarKind::Float32},
    {"sk_VertexID", VertexIndex, Stage::Vertex, Storage::Input, ScalarKind::Int32},
    {"sk_InstanceID", InstanceIndex, Stage::Vertex, Storage::Input, ScalarKind::Int32},

    {"sk_FragCoord", FragCoord, Stage::Fragment, Storage::Input, ScalarKind::Float32, 4},
    {"sk_Clockwise", FrontFacing, Stage::Fragment, Storage::Input, ScalarKind::Bool},
    {"sk_SampleMaskIn", SampleMask, Stage::Fragment, Storage::Input, ScalarKind::Uint32},
    {"sk_SampleMask", SampleMask, Stage::Fragment, Storage::Output, ScalarKind::Uint32},
    {"sk_FragColor", FragColor, Stage::Fragment, Storage::Output, ScalarKind::Float32, 4},
    {"sk_SecondaryFragColor", SecondaryFragColor, Stage::Fragment, Storage::Output, ScalarKind::Float32, 4},
    {"sk_LastFragColor", None, Stage::Fragment, Storage::Input, ScalarKind::Float32, 4},

    {"sk_NumWorkgroups", NumWorkgroups, Stage::Compute, Storage::Input, ScalarKind::Uint32, 3},
    {"sk_WorkgroupID", WorkgroupId, Stage::Compute, Storage::Input, ScalarKind::Uint32, 3},
    {"sk_LocalInvocationID", LocalInvocationId, Stage::Compute, Storage::Input, ScalarKind::Uint32, 3},
    {"sk_GlobalInvocationID", GlobalInvocationId, Stage::Compute, Storage::Input, ScalarKind::Uint32, 3},
    {"sk_LocalInvocationIndex", LocalInvocationIndex, Stage::Compute, Storage::Input, ScalarKind::Uint32},
};

const VariableRow* find_row(std::string_view name) {
    if (!name.starts_with("sk_")) {
        return nullptr;
    }
    for (const VariableRow& row : variable_rows) {
        if (row.name.view() == name) {
            return &row;
        }
    }
    return nullptr;
}

bool has_row(const Context& context, const VariableRow& row) {
    return is_pipeline(context.language) && row.stage == context.language.stage;
}

/// SPIR-V has no built-in for a colour: it is the output at location 0.
Variable* make_color(Context& context, const Identifier& name, const VariableRow& row) {
    const Type* type = numeric_type(row.scalar, row.rows, 1, Flavor::Medium);
    Qualifiers qualifiers = {.storage = Storage::Output, .precision = precision_of(type)};
    qualifiers.layout.location = 0;
    if (row.meaning == SecondaryFragColor) {
        qualifiers.layout.index = 1;
    }
    Variable* color = add_builtin_global(context, name, type, qualifiers);
    context.interface_state->varyings.push_back(context.arena, color);
    return color;
}

Variable* make_variable(Context& context, const Identifier& name, const VariableRow& row) {
    if (is_stand_in(row.meaning)) {
        return make_color(context, name, row);
    }
    if (row.meaning == SampleMask) {
        return make_sample_mask(context, name, row.storage);
    }
    const Type* type = numeric_type(row.scalar, row.rows);
    if (row.meaning == ClipDistance) {
        type = array_type(context.arena, type, {.kind = LengthKind::Literal, .value = 1});
    }
    return add_builtin_global(context, name, type,
                              {.storage = row.storage, .precision = precision_of(type), .builtin = row.meaning});
}

}  // namespace

Symbol* find_sk_variable(Context& context, const Identifier& name) {
    const VariableRow* row = find_row(name.text);
    if (row == nullptr) {
        return nullptr;
    }
    if (!has_row(context, *row)) {
        const diag::Report report = context.report(builtin_not_in_kind, name.span, describe(row->stage), name.text);
        if (context.language.is_runtime_effect() && row->meaning == FragCoord) {
            report.note({}, "a shader gets its position as the parameter of 'half4 main(float2 position)'");
        } else if (context.language.is_runtime_effect() && row->meaning == FragColor) {
            report.note({}, "a runtime effect returns its colour from 'main'");
        }
    } else if (row->meaning == None) {
        context.report(framebuffer_fetch, name.span);
    } else {
        Variable* variable = make_variable(context, name, *row);
        return context.scopes.bind_builtin({.kind = SymbolKind::Variable, .name = name, .variable = variable});
    }
    declare_poison(context, name);
    return context.scopes.find(name.id);
}

bool is_sk_variable_name(std::string_view name) {
    return find_row(name) != nullptr;
}

void suggest_sk_variables(const Context& context, SpellingSuggester& suggester) {
    for (const VariableRow& row : variable_rows) {
        if (has_row(context, row)) {
            suggester.consider(row.name.view());
        }
    }
}

}  // namespace sheen::front::sksl
