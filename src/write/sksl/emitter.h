#pragma once

#include <map>

#include "write/text/emitter.h"

namespace sheen::write::sksl {

class Emitter final : public text::Emitter {
public:
    Emitter(const text::Job& job, const text::Options& own_options);

    /// Rewrites the module, and writes it.
    void run();

    std::string_view numeric_name(ScalarKind scalar, unsigned rows, unsigned columns) override;
    void spell_type(ir::TypeId id) override;
    void spell_constant(ir::ValueId constant) override;
    void spell_declaration(ir::ValueId value, ir::TypeId type, std::string_view name, ir::Flags flags) override;

    /// The uniform that holds a child's size in pixels. It is added when it is first asked for.
    ir::ValueId size_of(ir::ValueId child);

    ir::ValueId color;  ///< The global that `main` returns.

private:
    void write_signature(ir::FunctionId function) override;
    void write_parameter(ir::ValueId parameter, std::string_view name) override;
    void write_prologue() override;
    void write_float_bits(uint32_t bits) override;
    void write_zero(ir::TypeId type) override;

    void fit_uniforms();
    void fit_input(ir::ValueId variable);
    void fit_interface();
    void fit_code();
    void write_typed_name(ir::TypeId type, std::string_view name) override;
    void write_uniform(ir::ValueId variable);
    void write_globals();

    ir::ValueId coordinates_;  ///< The global that stands for `gl_FragCoord`, or none.
    std::string_view position_name_;
    std::map<uint32_t, ir::ValueId> sizes_;  ///< The uniform for each child's size, by the child's id.
    uint32_t child_count_ = 0;
    uint32_t uniform_count_ = 0;
};

void spell_operations(Emitter& emitter);

}  // namespace sheen::write::sksl
