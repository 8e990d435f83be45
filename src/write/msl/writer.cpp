#include "write/msl/writer.h"

#include "write/msl/emitter.h"

namespace sheen::write {
namespace {

constexpr ir::Opcode emulated[] = {spirv::GlslStd450::MatrixInverse, spirv::Op::OuterProduct};

}  // namespace

text::Resources write_msl(const text::Job& job, const text::Options& options) {
    msl::Emitter emitter(job, options);
    emitter.run({
        .uniform_buffers = {.has_packed_vectors = true},
        .storage_buffers = {.has_atomic_types = true, .has_packed_vectors = true},
        .host_builtins = {.has_bases = true},
        .operators = {.vector_select = passes::VectorSelect::All, .has_remainders = true},
        .emulated = emulated,
    });
    return emitter.resources;
}

}  // namespace sheen::write
