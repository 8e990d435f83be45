#include "front/check/cooperative_calls.h"

#include <algorithm>
#include <iterator>

#include "base/fixed_text.h"
#include "base/word_index.h"
#include "front/check/call_arguments.h"
#include "front/check/conversions.h"
#include "front/check/cooperative_arguments.h"
#include "front/check/nodes.h"
#include "front/check/overloads.h"
#include "front/check/parameterized_types.h"

namespace sheen::front {
namespace {

struct Row {
    FixedText<27> name;
    Intrinsic intrinsic;
    Gate gate = cooperative_matrix2_gate;
};

constexpr Row rows[] = {
    {"coopMatLoad", Intrinsic::CoopMatLoad, cooperative_matrix_gate},
    {"coopMatStore", Intrinsic::CoopMatStore, cooperative_matrix_gate},
    {"coopMatMulAdd", Intrinsic::CoopMatMulAdd, cooperative_matrix_gate},
    {"coopMatLoadTensorNV", Intrinsic::CoopMatLoadTensor},
    {"coopMatStoreTensorNV", Intrinsic::CoopMatStoreTensor},
    {"coopMatReduceNV", Intrinsic::CoopMatReduce},
    {"coopMatPerElementNV", Intrinsic::CoopMatPerElement},
    {"coopMatTransposeNV", Intrinsic::CoopMatTranspose},
    {"createTensorLayoutNV", Intrinsic::CreateTensorLayout},
    {"setTensorLayoutBlockSizeNV", Intrinsic::SetTensorLayoutBlockSize},
    {"setTensorLayoutDimensionNV", Intrinsic::SetTensorLayoutDimension},
    {"setTensorLayoutStrideNV", Intrinsic::SetTensorLayoutStride},
    {"sliceTensorLayoutNV", Intrinsic::SliceTensorLayout},
    {"setTensorLayoutClampValueNV", Intrinsic::SetTensorLayoutClampValue},
    {"createTensorViewNV", Intrinsic::CreateTensorView},
    {"setTensorViewDimensionsNV", Intrinsic::SetTensorViewDimensions},
    {"setTensorViewStrideNV", Intrinsic::SetTensorViewStride},
    {"setTensorViewClipNV", Intrinsic::SetTensorViewClip},
};

constexpr WordIndex<std::size(rows)> row_index(rows);

constexpr uint32_t column_major = 1;
constexpr uint32_t all_matrix_operands = 0x1F;
constexpr uint32_t reduce_row = 1;
constexpr uint32_t reduce_column = 2;
constexpr uint32_t reduce_2x2 = 4;

const Row* find_row(const Context& context, const Identifier& name) {
    return row_index.find(rows, name.text, context.names.hash(name.id));
}

bool is_function_name(const Expression* argument) {
    return argument->kind == ExpressionKind::FunctionName;
}

/// Two specialization constants may be set apart, so in a product they must be one and the same.
bool agree(const TypeParameter& left, const TypeParameter& right) {
    return left.is_specialized() && right.is_specialized() ? left == right : left.value == right.value;
}

bool is_half(const TypeParameter& half, const TypeParameter& whole) {
    return half.is_specialized() || whole.is_specialized() || uint64_t{half.value} * 2 == whole.value;
}

/// Each rule takes the arguments of one function, and gives the type of its result.
class CallRules {
public:
    CallRules(Context& context, CooperativeArguments& arguments, Span span)
        : context_(context), arguments_(arguments), span_(span) {}

    const Type* apply(Intrinsic intrinsic) {
        switch (intrinsic) {
            case Intrinsic::CoopMatLoad:
                return transfer(Direction::Out, Direction::In);
            case Intrinsic::CoopMatStore:
                return transfer(Direction::In, Direction::Out);
            case Intrinsic::CoopMatMulAdd:
                return multiply_add();
            case Intrinsic::CoopMatLoadTensor:
                return transfer_tensor(Direction::InOut, Direction::In);
            case Intrinsic::CoopMatStoreTensor:
                return transfer_tensor(Direction::In, Direction::Out);
            case Intrinsic::CoopMatReduce:
                return reduce();
            case Intrinsic::CoopMatPerElement:
                return per_element();
            case Intrinsic::CoopMatTranspose:
                return transpose();
            case Intrinsic::CreateTensorLayout:
                return create(TypeKind::TensorLayout);
            case Intrinsic::CreateTensorView:
                return create(TypeKind::TensorView);
            case Intrinsic::SliceTensorLayout:
                return update(TypeKind::TensorLayout, 2, 0);
            case Intrinsic::SetTensorLayoutClampValue:
                return update(TypeKind::TensorLayout, 0, 1);
            case Intrinsic::SetTensorViewDimensions:
            case Intrinsic::SetTensorViewStride:
                return update(TypeKind::TensorView, 1, 0);
            case Intrinsic::SetTensorViewClip:
                return update(TypeKind::TensorView, 0, 4);
            default:
                return update(TypeKind::TensorLayout, 1, 0);
        }
    }

private:
    const Type* take_matrix(Direction direction = Direction::In) {
        return arguments_.take_parameterized(TypeKind::CooperativeMatrix, direction);
    }

    const Type* transfer(Direction of_matrix, Direction of_memory) {
        take_matrix(of_matrix);
        const Type* element = arguments_.take_element(of_memory)->type;
        const bool is_numeric = (element->is_scalar() || element->is_vector()) && element->scalar != ScalarKind::Bool;
        arguments_.expect_of(1, is_numeric && element->rows != 3,
                             "needs an array of numbers, or of vectors of two or four of them");
        arguments_.take_value(numeric_type(ScalarKind::Uint32));
        const bool is_specialized =
            !arguments_.rest().empty() && arguments_.rest()[0]->constness == Constness::Specialization;
        const uint32_t layout = arguments_.take_constant(Constness::Specialization);
        arguments_.expect(is_specialized || layout <= column_major,
                          "needs gl_CooperativeMatrixLayoutRowMajor or gl_CooperativeMatrixLayoutColumnMajor here");
        return void_type();
    }

    const Type* multiply_add() {
        const Type* left = take_matrix();
        const Type* right = take_matrix();
        const Type* sum = take_matrix();
        if (!arguments_.is_sound()) {
            return error_type();
        }
        const MatrixShape a = shape_of(left);
        const MatrixShape b = shape_of(right);
        const MatrixShape c = shape_of(sum);
        arguments_.expect_of(0, a.may_be(MatrixUse::A), "needs a matrix of gl_MatrixUseA here");
        arguments_.expect_of(1, b.may_be(MatrixUse::B), "needs a matrix of gl_MatrixUseB here");
        arguments_.expect_of(2, c.may_be(MatrixUse::Accumulator), "needs a matrix of gl_MatrixUseAccumulator here");
        arguments_.expect(agree(a.scope, c.scope) && agree(b.scope, c.scope), "needs three matrices of one scope");
        arguments_.expect_of(1, agree(a.columns, b.rows),
                             "needs as many rows in its second matrix as there are columns in its first");
        arguments_.expect(agree(a.rows, c.rows) && agree(b.columns, c.columns),
                          "needs an accumulator with the rows of its first matrix and the columns of its second");
        if (!arguments_.rest().empty()) {
            const uint32_t operands = arguments_.take_constant(Constness::Constant);
            arguments_.expect(operands <= all_matrix_operands,
                              "needs 0 or gl_MatrixOperandsSaturatingAccumulation here");
        }
        return sum;
    }

    const Type* transfer_tensor(Direction of_matrix, Direction of_memory) {
        const Type* matrix = take_matrix(of_matrix);
        const Expression* element = arguments_.take_element(of_memory);
        const Type* layout = arguments_.take_parameterized(TypeKind::TensorLayout);
        if (!arguments_.rest().empty() && !is_function_name(arguments_.rest()[0])) {
            arguments_.take_parameterized(TypeKind::TensorView);
        }
        if (arguments_.is_sound() && of_memory == Direction::In && !arguments_.rest().empty()) {
            const Type* coordinates = array_type(context_.arena, numeric_type(ScalarKind::Uint32),
                                                 {.kind = LengthKind::Literal, .value = tensor_rank(layout)});
            const Type* parameters[] = {nullptr, coordinates, coordinates};
            arguments_.take_function({matrix->element, parameters});
            arguments_.expect_of(1, is_in_buffer(element), "can decode only from a buffer");
        }
        return void_type();
    }

    const Type* reduce() {
        const Type* result = take_matrix(Direction::Out);
        const Type* matrix = take_matrix();
        const uint32_t mask = arguments_.take_constant(Constness::Constant);
        arguments_.expect(mask >= reduce_row && mask <= reduce_2x2, "needs a gl_CooperativeMatrixReduce constant here");
        if (!arguments_.is_sound()) {
            return error_type();
        }
        const MatrixShape to = shape_of(result);
        const MatrixShape from = shape_of(matrix);
        arguments_.expect_of(1, from.may_be(MatrixUse::Accumulator) && is_float(matrix->scalar),
                             "needs a floating-point matrix of gl_MatrixUseAccumulator here");
        arguments_.expect_of(0,
                             to.may_be(MatrixUse::Accumulator) && result->element == matrix->element &&
                                 to.scope.value == from.scope.value,
                             "needs a result with the components, the scope and the use of its matrix");
        arguments_.expect_of(0, mask != reduce_row || to.rows.value == from.rows.value,
                             "needs a result with as many rows as its matrix");
        arguments_.expect_of(0, mask != reduce_column || to.columns.value == from.columns.value,
                             "needs a result with as many columns as its matrix");
        arguments_.expect_of(0,
                             mask != reduce_2x2 || (is_half(to.rows, from.rows) && is_half(to.columns, from.columns)),
                             "needs a result with half the rows and half the columns of its matrix");
        const Type* parameters[] = {matrix->element, matrix->element};
        arguments_.take_function({matrix->element, parameters});
        return void_type();
    }

    const Type* per_element() {
        constexpr size_t fixed_count = 3;
        const Type* result = take_matrix(Direction::Out);
        const Type* matrix = take_matrix();
        arguments_.expect_of(0, result == matrix, "needs a result of the same type as its matrix");
        if (!arguments_.is_sound()) {
            return error_type();
        }
        const Expressions extras = arguments_.rest().subspan(arguments_.rest().empty() ? 0 : 1);
        const std::span<const Type*> parameters = context_.arena.make_array<const Type*>(fixed_count + extras.size());
        parameters[0] = numeric_type(ScalarKind::Uint32);
        parameters[1] = parameters[0];
        parameters[2] = matrix->element;
        for (size_t index = 0; index < extras.size(); ++index) {
            const Type* type = extras[index]->type;
            arguments_.expect_of(fixed_count + index, !type->is_cooperative_matrix() || type == matrix,
                                 "needs all of its matrices to have one type");
            arguments_.expect_of(fixed_count + index, !type->is_void() && !contents_of(type).has(Content::Opaque),
                                 "can pass on only values that are not opaque");
            parameters[fixed_count + index] =
                type == matrix ? matrix->element : converted_type(fixed_count + index, type);
        }
        arguments_.take_function({matrix->element, parameters});
        for (size_t index = 0; index < extras.size(); ++index) {
            arguments_.take_value(extras[index]->type == matrix ? matrix : parameters[fixed_count + index]);
        }
        return void_type();
    }

    /// The type in which the function that is the next argument takes a value. One with overloads converts nothing.
    const Type* converted_type(size_t index, const Type* type) {
        const auto* name = arguments_.rest()[0]->get_if<FunctionNameExpression>();
        if (name == nullptr || name->function->next_overload != nullptr || index >= name->function->parameters.size()) {
            return type;
        }
        const Type* parameter = name->function->parameters[index]->type;
        return converts_implicitly(context_.language, type, parameter) ? parameter : type;
    }

    const Type* transpose() {
        const Type* result = take_matrix(Direction::Out);
        const Type* matrix = take_matrix();
        if (!arguments_.is_sound()) {
            return error_type();
        }
        const MatrixShape to = shape_of(result);
        const MatrixShape from = shape_of(matrix);
        arguments_.expect_of(0, to.may_be(MatrixUse::B), "needs a matrix of gl_MatrixUseB here");
        arguments_.expect(from.may_be(MatrixUse::Accumulator), "needs a matrix of gl_MatrixUseAccumulator here");
        arguments_.expect_of(0, result->element == matrix->element && to.scope.value == from.scope.value,
                             "needs a result with the components and the scope of its matrix");
        arguments_.expect_of(0, to.rows.value == from.columns.value && to.columns.value == from.rows.value,
                             "needs a result with the rows and the columns of its matrix swapped");
        return void_type();
    }

    const Type* create(TypeKind kind) {
        const Type* type = check_parameterized_type(context_, kind, nullptr, arguments_.rest(), span_);
        arguments_.skip_rest();
        return type;
    }

    const Type* update(TypeKind kind, uint32_t words_per_dimension, uint32_t other_words) {
        const Type* tensor = arguments_.take_parameterized(kind);
        const uint32_t count = arguments_.is_sound() ? words_per_dimension * tensor_rank(tensor) + other_words : 0;
        for (uint32_t index = 0; index < count; ++index) {
            arguments_.take_word();
        }
        return tensor;
    }

    Context& context_;
    CooperativeArguments& arguments_;
    Span span_;
};

}  // namespace

const Expression* make_function_name(Context& context, Function* first_overload, Span span) {
    auto* name = make_node<FunctionNameExpression>(context, void_type(), span);
    name->function = first_overload;
    name->constness = Constness::Runtime;
    return name;
}

bool is_cooperative_call(Context& context, const Identifier& name, Expressions arguments) {
    const Row* row = find_row(context, name);
    if (row == nullptr) {
        return false;
    }
    const Symbol* symbol = context.scopes.find(name.id);
    if (symbol == nullptr || std::any_of(arguments.begin(), arguments.end(), is_function_name)) {
        return true;
    }
    return symbol->kind == SymbolKind::Function && context.allows(row->gate) &&
           !rank_overloads(context, {.first_function = symbol->function}, arguments).best;
}

const Expression* check_cooperative_call(Context& context, const Identifier& name, Expressions arguments, Span span) {
    const Row& row = *find_row(context, name);
    const auto is_poison = [](const Expression* argument) {
        return argument->is_error();
    };
    if (std::any_of(arguments.begin(), arguments.end(), is_poison) ||
        !context.require(row.gate, name.span, diag::format_text(context.arena, "'{}'", name.text))) {
        abandon_arguments(arguments);
        return make_error(context, span);
    }
    CooperativeArguments taken(context, name, arguments, span);
    const Type* result = CallRules(context, taken, span).apply(row.intrinsic);
    return taken.finish(row.intrinsic, result);
}

}  // namespace sheen::front
