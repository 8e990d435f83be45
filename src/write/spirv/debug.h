#pragma once

#include <cstdint>
#include <memory>

#include "ir/module.h"
#include "write/spirv/output.h"
#include "write/spirv/writer.h"

namespace sheen::write {

/// Adds debug information while the rest of the writer calls it.
class DebugWriter {
public:
    /// Makes the types that debug information needs. Call it before the module's types are counted.
    static void prepare(ir::Module& module);

    /// Null if `options` ask for none. Call it once the writer's memory is reset.
    static std::unique_ptr<DebugWriter> make(Output& output, ir::Module& module, const SpirvOptions& options);

    DebugWriter() = default;
    DebugWriter(const DebugWriter&) = delete;
    DebugWriter& operator=(const DebugWriter&) = delete;
    virtual ~DebugWriter() = default;

    /// Called after a function's variables.
    virtual void begin_function(ir::FunctionId /*function*/) {}

    /// Called before an instruction, which goes into the block with that label.
    virtual void mark(ir::ValueId instruction, uint32_t label) = 0;

    /// Called where the source declares a local variable, after `mark`.
    virtual void declare(ir::ValueId /*variable*/) {}

    /// Called after the last function.
    virtual void finish() = 0;
};

}  // namespace sheen::write
