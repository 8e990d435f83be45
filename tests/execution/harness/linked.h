#pragma once

#include <map>
#include <string>
#include <vector>

#include "harness/jobs.h"
#include "sheen/compiler.h"

// Runs the stages of one program after linking them. As in OpenGL, the host knows only names: reflection says where
// each lies.

namespace sheen::execution {

struct Program {
    CompileOptions options;  ///< The harness chooses the target environment, and each stage's kind of SkSL.
    /// Loose uniforms by their path, as "lights[1].color". The components lie side by side: a matrix by column, an
    /// array by element, and a bool as a word. Those that are left out are zero.
    std::map<std::string, Words> uniforms;
    /// The other descriptors, by the name of the variable or the block. The harness sets each `binding`.
    std::map<std::string, std::vector<Resource>> descriptors;
};

/// The target's pixels as `draw_modules` gives them. Without `flip_y`, that is OpenGL's order too: the row where
/// clip-space y is -1 comes first. Attributes get their locations in the order of their declarations.
Words draw_program(const Stages<std::string>& sources, const Program& program, const Draw& job = {});

/// The pixels that an SkSL runtime effect gives a square target. The ending of its name gives its kind.
Words draw_effect(const Source& source, const Program& program, uint32_t size);

/// The contents of the first element of each of the program's `descriptors` afterwards.
std::map<std::string, Words> dispatch_program(const std::string& source, const Program& program);

}  // namespace sheen::execution
