#pragma once

#include "front/dialects/gate.h"

// How gates read in SkSL.
//
// SkSL has no versions of GLSL, no profiles and no extensions. It has three levels (`SkslLevel`): a runtime effect is
// at ES2, or at ES3 after `#version 300`, and a pipeline program has everything. A gate is open where its stage fits
// and the program has reached its level. A runtime effect's stage is the fragment stage.
//
// - A gate below is open only in SkSL.
// - A gate of GLSL's that says `.in_sksl(level)` has that level too.
// - Any other gate of a construct (an operator, a statement, a kind of declaration) has the level that its ESSL version
//   implies, if Vulkan has the construct: ES2 for ESSL 1.00, ES3 for 3.00, pipeline programs for 3.10, and else none.
// - Nothing is implied for names. GLSL's built-in functions, variables and keywords do not exist in SkSL, but for the
//   rows whose gate has a level of its own.
//
// A closed gate's error speaks of `#version 300`, of AGSL or of runtime effects, and never of GLSL.
//
// Where the checker asks for more than a gate, SkSL reads as desktop GLSL 4.50 without the rules of SPIR-V: no rule of
// ESSL's or of an old version applies to it.

namespace sheen::front {

constexpr Gate sksl_es2 = always.under({}).in_sksl(SkslLevel::Es2);
constexpr Gate sksl_es3 = sksl_es2.in_sksl(SkslLevel::Es3);
constexpr Gate sksl_pipeline = sksl_es2.in_sksl(SkslLevel::Pipeline);

/// Makes `language` that of an SkSL program without `#version`.
void set_sksl_kind(Language& language, ProgramKind kind);

/// "a runtime shader", "a color filter", "a vertex program".
std::string_view describe(ProgramKind kind);

/// What `require` says in SkSL.
void report_closed_in_sksl(const Gate& gate, const Language& language, diag::Diagnostics& diagnostics, Span span,
                           std::string_view subject);

}  // namespace sheen::front
