// Loops and indices (ESSL 1.00, appendix A, sections 4 and 5), and the initialisers of globals (WebGL 1, "GLSL ES
// Global Variable Initialization").

#include "front/check/loop_headers.h"
#include "front/check/nodes.h"
#include "front/check/pure_expressions.h"
#include "front/webgl/restrictions.h"

namespace sheen::front {
namespace {

constexpr diag::Error uncounted_loop{"webgl-loop-kind",
                                     "under WebGL, ESSL 1.00 has no '{}' loops; use a 'for' with constant bounds"};
constexpr diag::Error loop_form{"webgl-loop-form", "under WebGL, a 'for' in ESSL 1.00 must {}"};
constexpr diag::Error loop_index_written{
    "webgl-loop-index-written", "under WebGL, ESSL 1.00 lets no loop's body change its index '{}' or pass it as 'out'"};
constexpr diag::Error dynamic_index{"webgl-dynamic-index",
                                    "under WebGL, this index in ESSL 1.00 can only use constants and loop indices"};
constexpr diag::Error fragment_data_index{"webgl-fragment-data-index",
                                          "without GL_EXT_draw_buffers, 'gl_FragData' takes only the constant index 0"};
constexpr diag::Error invalid_global_initializer{
    "webgl-global-initializer", "the initializer of a global can only use constants, uniforms and other globals"};
constexpr diag::Lint variable_global_initializer{
    "variable-global-initializer", "ESSL wants a constant initializer on a global; only WebGL's ESSL 1.00 takes this"};

bool is_users_global(const Context& /*context*/, const Variable& variable) {
    const Storage storage = variable.qualifiers.storage;
    return (storage == Storage::Global || storage == Storage::Uniform) && !variable.name.text.starts_with("gl_");
}

constexpr PureOperations index_operations = {is_loop_index, true, true};
constexpr PureOperations initializer_operations = {is_users_global, true, true};

bool takes_any_index(const Context& context, const Expression& base) {
    const Variable* root = root_variable(&base);
    return context.language.stage == ShaderStage::Vertex && root != nullptr &&
           root->qualifiers.storage == Storage::Uniform && !contents_of(base.type).has(Content::Opaque);
}

/// GL_EXT_draw_buffers; WebGL 2, "GLSL ES 1.00 Fragment Shader Output".
bool names_missing_draw_buffer(const Language& language, const Expression& base, const Expression& index) {
    const auto* name = base.get_if<VariableExpression>();
    if (name == nullptr || name->variable->name.text != "gl_FragData" ||
        language.enabled.has(Extension::EXT_draw_buffers)) {
        return false;
    }
    const std::optional<int64_t> value = integer_value(&index);
    return value ? *value != 0 : language.rules == Rules::WebGl2;
}

}  // namespace

void enter_restricted_loop(Context& context, const LoopStatement& loop) {
    if (loop.form != LoopForm::For) {
        context.report(uncounted_loop, loop.span, loop.form == LoopForm::While ? "while" : "do");
    } else if (const HeaderFault fault = find_header_fault(loop); !fault.demand.empty() && !has_poisoned_header(loop)) {
        context.report(loop_form, fault.span, fault.demand);
    }
    context.loop_indices.push_back(context.arena, declared_index(loop));
}

void leave_restricted_loop(Context& context) {
    context.loop_indices.pop_back();
}

void check_restricted_index(Context& context, const Expression& base, const Expression& index) {
    if (names_missing_draw_buffer(context.language, base, index)) {
        context.report(fragment_data_index, index.span);
    } else if (!takes_any_index(context, base)) {
        if (const Expression* foreign = find_foreign_part(context, index, index_operations)) {
            context.report(dynamic_index, foreign->span).highlight(index.span);
        }
    }
}

bool check_restricted_write(Context& context, const Variable& variable, Span span) {
    if (is_loop_index(context, variable)) {
        context.report(loop_index_written, span, variable.name.text);
        return false;
    }
    return true;
}

bool check_restricted_initializer(Context& context, const Expression& value) {
    if (const Expression* foreign = find_foreign_part(context, value, initializer_operations)) {
        context.report(invalid_global_initializer, foreign->span);
        return false;
    }
    context.report(variable_global_initializer, value.span);
    return true;
}

}  // namespace sheen::front
