#pragma once

#include "spirv/validate/signatures.h"

// What the files that check operations on values share.

namespace sheen::spirv::validate {

// These four are parts of the family of arithmetic.

bool is_dot_product(Op op);
bool check_dot_product(Validator& validator, const Instruction& instruction);

bool is_cooperative_operation(Op op);
bool check_cooperative_operation(Validator& validator, const Instruction& instruction);

bool is_cooperative_vector_operation(Op op);
bool check_cooperative_vector_operation(Validator& validator, const Instruction& instruction);

bool is_cooperative_array_operation(Op op);
bool check_cooperative_array_operation(Validator& validator, const Instruction& instruction);

/// The ids of the constants in a cooperative matrix type. `OpTypeCooperativeMatrixNV` has no use.
struct CooperativeShape {
    explicit CooperativeShape(const TypeFacts& matrix)
        : scope(matrix.declaration->word(3)),
          rows(matrix.declaration->word(4)),
          columns(matrix.declaration->word(5)),
          use(matrix.declaration->word(6)) {}

    ResultId scope;
    ResultId rows;
    ResultId columns;
    ResultId use;
};

inline bool has_use(const Validator& validator, const TypeFacts& matrix, CooperativeMatrixUse use) {
    return validator.constant_value(CooperativeShape(matrix).use) == static_cast<uint64_t>(use);
}

}  // namespace sheen::spirv::validate
