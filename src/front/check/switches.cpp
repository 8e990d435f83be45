#include <algorithm>

#include "base/sort.h"
#include "front/check/access.h"
#include "front/check/conversions.h"
#include "front/check/narrow_types.h"
#include "front/check/nodes.h"
#include "front/check/statements.h"
#include "front/sksl/coercion.h"

namespace sheen::front {
namespace {

constexpr diag::Error selector_not_integer{"selector-not-integer", "'switch' takes one integer, not '{}'"};
constexpr diag::Error label_not_constant{"label-not-constant", "a 'case' label must be a constant integer"};
constexpr diag::Error label_mismatch{"label-mismatch", "this label is '{}', but the 'switch' is on '{}'"};
constexpr diag::Error repeated_label{"repeated-label", "this 'switch' already has {}"};
constexpr diag::Error statement_before_label{"statement-before-label",
                                             "a statement in a 'switch' must follow a 'case' or 'default' label"};
constexpr diag::Error label_at_end{"label-at-end", "the last label of a 'switch' needs a statement, such as 'break;'"};
constexpr diag::Error too_many_labels{"too-many-labels", "a 'switch' can have at most {} 'case' labels"};
constexpr diag::Error switch_not_on_int{"sksl-switch-type", "in SkSL, {} must be an 'int', not '{}'"};
constexpr diag::Error label_after_default{"sksl-label-after-default", "in SkSL, 'default' must be the last label"};

/// These versions dropped the rule, and the next ones brought it back.
constexpr Gate label_at_end_gate = since(440, 310).removed_in(460, 320);

/// SPIR-V 1.6, section 2.17.
constexpr uint32_t most_labels = 16383;

const Expression* coerce_to_int(Context& context, const Expression* value, std::string_view subject) {
    if (const Expression* coerced = sksl::try_coerce(context, value, numeric_type(ScalarKind::Int32))) {
        return coerced;
    }
    context.report(switch_not_on_int, value->span, subject, context.spell(value->type));
    return make_error(context, value->span);
}

}  // namespace

SwitchBuilder::SwitchBuilder(Context& context, const Expression* selector) : context_(context), selector_(selector) {
    check_read(context, selector);
    if (context.language.is_sksl()) {
        selector_ = coerce_to_int(context, selector, "the value of a 'switch'");
        return;
    }
    if (!selector->is_error() && (!selector->type->is_scalar() || !is_integer(selector->type->scalar))) {
        context.report(selector_not_integer, selector->span, context.spell(selector->type));
        selector_ = make_error(context, selector->span);
    }
    selector_ = promote_integer(context, selector_);
}

void SwitchBuilder::add_label(const Expression* value, Span span) {
    open_label_ = span;
    if (value != nullptr) {
        if (default_label_ && context_.language.is_sksl()) {
            context_.report(label_after_default, span).note(default_label_, "the 'default' is here");
        }
        add_value(context_.language.is_sksl() ? coerce_to_int(context_, value, "a 'case' label") : value);
    } else if (default_label_) {
        context_.report(repeated_label, span, "a 'default'").note(default_label_, "the earlier label is here");
    } else {
        default_label_ = span;
        is_default_open_ = true;
    }
}

void SwitchBuilder::add_value(const Expression* value) {
    if (value->is_error() || selector_->is_error()) {
        return;
    }
    if (!integer_value(value)) {
        context_.report(label_not_constant, value->span);
        return;
    }
    const Type* type = selector_->type;
    const bool is_comparable = converts_implicitly(context_.language, value->type, type) ||
                               converts_implicitly(context_.language, type, value->type);
    if (!is_comparable || bit_width(value->type->scalar) > bit_width(type->scalar)) {
        context_.report(label_mismatch, value->span, context_.spell(value->type), context_.spell(type));
        return;
    }
    if (labels_.size() == most_labels) {
        context_.report(too_many_labels, value->span, most_labels);
    }
    const Scalar scalar =
        convert_components(context_, value, type->scalar)->as<ConstantExpression>().value.components[0];
    labels_.push_back(context_.arena, {scalar, value->span});
    open_values_.push_back(context_.arena, scalar);
}

void SwitchBuilder::add_body(Statements body, Span first) {
    if (open_label_) {
        close_clause(body);
    } else {
        context_.report(statement_before_label, first);
    }
}

void SwitchBuilder::close_clause(Statements body) {
    clauses_.push_back(context_.arena, {context_.arena.copy(open_values_.span()), is_default_open_, body});
    open_values_.truncate(0);
    is_default_open_ = false;
    open_label_ = {};
}

void SwitchBuilder::report_repeated_labels() {
    sort(labels_, [](const Label& left, const Label& right) {
        return left.value != right.value ? left.value.bits < right.value.bits : left.span.begin < right.span.begin;
    });
    for (uint32_t index = 1; index < labels_.size(); ++index) {
        const Label& label = labels_[index];
        if (label.value == labels_[index - 1].value) {
            const std::string_view text = diag::format_text(context_.arena, "'case {}'", label.value.as_signed());
            context_.report(repeated_label, label.span, text)
                .note(labels_[index - 1].span, "the earlier label is here");
        }
    }
}

Statement* SwitchBuilder::finish(Span span) {
    if (open_label_) {
        if (!context_.allows(label_at_end_gate) && !context_.language.is_sksl()) {
            context_.report(label_at_end, open_label_);
        }
        close_clause({});
    }
    report_repeated_labels();
    auto* statement = make_statement<SwitchStatement>(context_, span);
    statement->selector = selector_;
    statement->clauses = clauses_.span();
    return statement;
}

}  // namespace sheen::front
