#pragma once

#include <span>

#include "diag/diagnostics.h"
#include "ir/builder.h"

namespace sheen::passes {

enum class ZeroStyle : uint8_t {
    Null,      ///< One null constant fills a variable of any size.
    Elements,  ///< No array is assigned whole, which ESSL 1.00 cannot do: a short one gets stores, and a long one a
               ///< loop.
};

/// Writes the code that fills a variable with zeros. References and opaque values have no zero, and are left alone.
class ZeroStores {
public:
    ZeroStores(ir::Builder& builder, ZeroStyle style, diag::Diagnostics& diagnostics);

    /// None if the type cannot be filled by one store.
    ir::ValueId zero_of(ir::TypeId type);

    /// Fills what `variable` and `steps` point to, at the builder's position.
    void fill(ir::ValueId variable, ir::Operands steps = {});

private:
    struct Summary {
        uint8_t weight = 0;      ///< Its scalars, vectors and matrices, up to one past what one constant may have.
        bool is_whole = false;   ///< One store fills it.
        bool has_zeros = false;  ///< Anything in it can be filled.
        ir::ValueId zero;
    };

    Summary summarize(const ir::Type& type) const;
    ir::ValueId make_zero(ir::TypeId id);
    void fill_part(ir::TypeId id);
    void fill_step(ir::ValueId step, ir::TypeId part);
    void fill_in_loop(const ir::Type& array);
    void store(ir::ValueId zero);

    ir::Builder& builder_;
    ir::Module& module_;
    ZeroStyle style_;
    diag::Diagnostics& diagnostics_;
    std::span<Summary> summaries_;  ///< By type.
    ir::ValueId variable_;          ///< The one that is being filled.
    ArenaVector<ir::Operand> steps_;
    uint32_t store_count_ = 0;
};

}  // namespace sheen::passes
