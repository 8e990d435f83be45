#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "diag/diagnostics.h"
#include "diag/sources.h"
#include "ir/module.h"

namespace sheen::write {

enum class DebugLevel : uint8_t {
    None,
    Lines,
    Variables,  ///< The module must have its `debug`.
};

struct SpirvOptions {
    uint32_t version = 0x10000;  ///< As a module's header spells it.
    DebugLevel debug = DebugLevel::None;
    const diag::Sources* sources = nullptr;  ///< What the module's spans point into. Debug information needs it.
    /// The module has been neither optimised nor lifted, so its jumps are legal and each part keeps its own block.
    bool is_as_lowered = false;
    std::string_view debug_root;  ///< The names of files lose this start.
};

struct SpirvMemory;

/// Turns IR into SPIR-V. It keeps its memory between modules.
///
/// It takes any IR. Lowering keeps to the jumps that SPIR-V has, and `legalize_jumps` brings other modules to them:
/// - An `Exit` leaves the innermost region, the innermost loop, or the innermost switch or breakable block within that
///   loop. It does not leave a loop from its init.
/// - A `Next` ends a block of its region, or stands in the body of the innermost loop.
/// - A step is left only at its end, for its own loop.
class SpirvWriter {
public:
    SpirvWriter();
    SpirvWriter(const SpirvWriter&) = delete;
    SpirvWriter& operator=(const SpirvWriter&) = delete;
    ~SpirvWriter();

    /// Replaces `words` with the module, which is first rewritten into the operations that SPIR-V has. A module beyond
    /// SPIR-V's limits gets an error, and leaves `words` empty.
    void write(ir::Module& module, const SpirvOptions& options, diag::Diagnostics& diagnostics,
               std::vector<uint32_t>& words);

    /// The id that the last module gave to one of its global variables.
    uint32_t spirv_id_of(ir::ValueId variable) const;

private:
    std::unique_ptr<SpirvMemory> memory_;
};

}  // namespace sheen::write
