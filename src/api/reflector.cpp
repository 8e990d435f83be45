#include "api/reporting.h"
#include "api/workspace.h"
#include "sheen/reflection.h"
#include "spirv/reflect/reflect.h"

namespace sheen {

ReflectResult Reflector::reflect(const Binary& module, const ReflectOptions& options) noexcept {
    reflection::Module reflected;
    Result result = Workspace::run(memory_, [&](Workspace& workspace) {
        const diag::Sources sources(workspace.arena);
        diag::Diagnostics diagnostics(workspace.arena, api::to_policy(options.diagnostics));
        auto storage = std::make_shared<Arena>();
        reflected = spirv::reflect_module(workspace.arena, *storage, diagnostics, module.words, options);
        reflected.storage = std::move(storage);
        Result reports = {.status = diagnostics.has_errors() ? Status::InvalidInput : Status::Success};
        api::export_diagnostics(diagnostics, sources, module.name, options.diagnostics, reports);
        return reports;
    });
    if (!result.ok()) {
        reflected = {};
    }
    return {std::move(result), std::move(reflected)};
}

}  // namespace sheen
