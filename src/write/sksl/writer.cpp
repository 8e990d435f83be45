#include "write/sksl/writer.h"

#include "write/sksl/emitter.h"

namespace sheen::write {

text::Resources write_sksl(const text::Job& job, const text::Options& options) {
    sksl::Emitter emitter(job, options);
    emitter.run();
    return emitter.resources;
}

}  // namespace sheen::write
